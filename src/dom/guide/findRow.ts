import {
  captureSlices,
  findRecord,
  type Host,
  listRecords,
  recordTypeOf,
  rowIdOf,
} from "../../core/host.js";
import type { RecordInfo } from "../../core/index.js";
import { collapse } from "../describe.js";
import { isOwnUi } from "../ownUi.js";
import { childNodesOf, closest, descendantsOf, isElement, isWithin } from "../tree.js";
import { hiddenBy } from "../visibility.js";

const ROW = 'tr, li, article, [role="row"], [role="listitem"], [role="option"], [role="treeitem"]';

/**
 * The element that shows a record: the row around a control that is declared for it, or else the
 * only row that shows its label and is no other record's. Throws unless the record is exposed or has such a control.
 */
export function findRow(
  host: Host,
  document: Document,
  id: string,
  type: string | undefined,
): HTMLElement | undefined {
  const record = findRecord(host.page, id, type);
  const controls = rowControls(host, type ?? record?.type);
  const own = controls.find((it) => it.id === id && !hiddenBy(it.element))?.element;
  if (own) {
    const row = closest(own, ROW) as HTMLElement | undefined;
    const isShared = row && controls.some((it) => it.id !== id && isWithin(it.element, row));
    return row && !isShared ? row : own;
  }
  if (!record) throw new Error(`The page shows no record "${id}". Open the page that lists it`);
  const others = listRecords([...captureSlices(host.page).values()]).filter(
    (it) => it.id !== id || it.type !== record.type,
  );
  // A list may render only some of its rows, so the only one with this label may be a namesake's.
  const rows = [...textsByRow(document)].filter(([row, texts]) => {
    const fit = fitOf(record, texts);
    return fit > 0 && !hiddenBy(row) && others.every((other) => fitOf(other, texts) < fit);
  });
  return rows.length === 1 ? rows[0]?.[0] : undefined;
}

function rowControls(host: Host, type: string | undefined): { id: string; element: HTMLElement }[] {
  return host.page.registry.owners().flatMap(({ declared, element: port }) => {
    const id = rowIdOf(declared.record);
    const isOfType = (recordTypeOf(declared) ?? type) === type || type === undefined;
    const element = id !== undefined && isOfType && port?.elementOf();
    return element ? { id, element } : [];
  });
}

function textsByRow(document: Document): Map<HTMLElement, Set<string>> {
  const rows = new Map<HTMLElement, Set<string>>();
  for (const element of descendantsOf(document.body)) {
    const ownText = childNodesOf(element).map((node) => (isElement(node) ? "" : node.textContent));
    const text = collapse(ownText.join(""));
    const row = text && (closest(element, ROW) as HTMLElement | undefined);
    if (row && !isOwnUi(row)) rows.set(row, (rows.get(row) ?? new Set<string>()).add(text));
  }
  return rows;
}

/** How many of the record's values are among a row's texts. Without its label, none count. */
function fitOf({ id, label, fields }: RecordInfo, texts: Set<string>): number {
  if (!label || !texts.has(collapse(label))) return 0;
  const values = [id, label, ...Object.values(fields)].filter((it) => typeof it !== "object");
  return [...new Set(values.map((it) => collapse(String(it))))].filter((it) => texts.has(it))
    .length;
}
