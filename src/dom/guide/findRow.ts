import { findRecord, type Host, recordTypeOf, rowIdOf } from "../../core/host.js";
import { collapse } from "../describe.js";
import { isOwnUi } from "../ownUi.js";
import { childNodesOf, closest, descendantsOf, isElement, isWithin } from "../tree.js";
import { hiddenBy } from "../visibility.js";

const ROW = 'tr, li, article, [role="row"], [role="listitem"], [role="option"], [role="treeitem"]';

/**
 * The element that shows a record: the row around a control that is declared for it, or else the
 * only row that shows its label. Throws unless the record is exposed or has such a control.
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
  return record.label ? rowWithText(document, collapse(record.label)) : undefined;
}

function rowControls(host: Host, type: string | undefined): { id: string; element: HTMLElement }[] {
  return host.page.registry.owners().flatMap(({ declared, element: port }) => {
    const id = rowIdOf(declared.record);
    const isOfType = (recordTypeOf(declared) ?? type) === type || type === undefined;
    const element = id !== undefined && isOfType && port?.elementOf();
    return element ? { id, element } : [];
  });
}

function rowWithText(document: Document, text: string): HTMLElement | undefined {
  const rows = new Set<Element>();
  for (const element of descendantsOf(document.body)) {
    const ownText = childNodesOf(element).map((node) => (isElement(node) ? "" : node.textContent));
    const row = collapse(ownText.join("")) === text && closest(element, ROW);
    if (row && !isOwnUi(row) && !hiddenBy(row)) rows.add(row);
  }
  // Of two rows with the same text, either may be another record's.
  return rows.size === 1 ? ([...rows][0] as HTMLElement) : undefined;
}
