import type { Json, JsonObject } from "../../../machines/json.js";
import type { Access } from "../access/access.js";
import { withholdNews } from "../access/news.js";
import { isAboutHidden, ownerOf, withholdReason } from "../access/tools.js";
import { listLate } from "../outcome/late.js";
import type { Query } from "../query/query.js";
import { containsText } from "../query/values.js";
import { listRecords, listViews } from "../records/list.js";
import { captureSlices, type Slice } from "../records/slice.js";
import { captureState } from "../records/state.js";
import { MASK } from "../secrets/secrets.js";
import { listForms } from "./listForms.js";
import { listActions, type Listed } from "./listing.js";
import { listTypes } from "./listTypes.js";

type Section =
  | "resources"
  | "types"
  | "late"
  | "state"
  | "views"
  | "scopes"
  | "forms"
  | "unavailable"
  | "records";

/** One thing on the page. */
type Entry = [section: Section, value: unknown];

// For the section names, `matched`, `nextOffset`, `afterRecords` and `cut`.
const ENVELOPE = 151;

/**
 * One page of what the app declares, at most `limit` characters of JSON. `matched` and `offset`
 * count records. The other entries come with the first page, or after the last record if they do
 * not fit there. What `access` hides is left out before anything is searched or counted.
 */
export function readPage(
  page: Listed,
  { type, query, offset = 0 }: Pick<Query, "type" | "query" | "offset">,
  limit: number,
  access?: Access,
  snapshot: Iterable<Slice> = captureSlices(page).values(),
): JsonObject {
  const { secrets } = page;
  secrets.vault?.trace();
  const needle = query?.toLowerCase();
  const isMatch = ([, value]: Entry): boolean => !needle || matches(value, needle, secrets);
  const slices = [...snapshot].filter(
    (slice) => (type === undefined || slice.type === type) && !access?.hides(slice.type),
  );
  const readable = access ? readablePart(page, access) : page;
  const records = listRecords(slices)
    .map((record): Entry => ["records", record])
    .filter(isMatch);
  const types = type === undefined && !query ? listTypes(readable, slices) : [];
  // A search that finds nothing here must still say where else to look.
  const others = [
    ...resourceEntries(readable, type),
    ...[...otherEntries(page, slices, type, access)].filter(isMatch),
    ...types.map((it): Entry => ["types", it]),
  ];

  const sections: Partial<Record<Section, Json[]>> = { records: [] };
  let room = limit - ENVELOPE - (page.resources.size > 0 ? '"resources":[],'.length : 0);
  const withheld = access && { withheld: access.note };
  if (withheld) room -= JSON.stringify(withheld).length;
  function show(section: Section, json: Json): void {
    room -= JSON.stringify(json).length + 1;
    (sections[section] ??= []).push(json);
  }

  const { opening, later } = splitOthers(others, records[0], room, secrets);
  if (offset === 0) for (const [section, json] of opening) show(section, json);

  const paged = records.concat(later);
  let position = offset;
  let wasCut = false;
  for (; position < paged.length; position++) {
    const [section, value] = paged[position] as Entry;
    const { json = null, cut } = secrets.toJson(value, room);
    // An entry too large for a page of its own is cut, so that paging always moves on.
    if (cut && position > offset) break;
    wasCut ||= cut;
    show(section, json);
  }
  return {
    ...sections,
    ...(position < paged.length && {
      matched: records.length,
      nextOffset: position,
      ...(later.length > 0 && { afterRecords: later.length }),
    }),
    ...(wasCut && { cut: true }),
    ...withheld,
  };
}

/** The page without the types that `access` hides. */
export function readablePart(page: Listed, { hides }: Access): Listed {
  return {
    ...page,
    records: new Set([...page.records].filter(({ options }) => !hides(options.type))),
    resources: new Map([...page.resources].filter(([type]) => !hides(type))),
  };
}

function* resourceEntries({ resources }: Listed, only: string | undefined): Generator<Entry> {
  for (const { type, find } of resources.values()) {
    if (only !== undefined && type !== only) continue;
    const how = find ? "to query all of them" : "and ids to get them";
    yield ["resources", { type, note: `On the server. Call read_page with this type ${how}.` }];
  }
}

function* otherEntries(
  page: Listed,
  slices: Slice[],
  type: string | undefined,
  access: Access | undefined,
): Generator<Entry> {
  for (const view of listViews(slices)) yield ["views", view];
  if (type !== undefined) return;
  if (!access?.hides(undefined)) {
    for (const late of listLate(page.history)) yield ["late", withholdNews(page, late, access)];
    for (const entry of stateEntries(page, access)) if (!access?.mentions(entry[1])) yield entry;
  }
  for (const action of listActions(page)) {
    const { id, reason } = withholdReason(page, action, access);
    if (reason !== undefined) yield ["unavailable", { action: id, reason }];
  }
}

function* stateEntries(page: Listed, access: Access | undefined): Generator<Entry> {
  for (const [key, value] of captureState(page).values) yield ["state", { key, value }];
  for (const scope of page.scopes?.list() ?? []) yield ["scopes", scope];
  for (const form of listForms(page)) {
    if (!access || !isAboutHidden(page, ownerOf(page, form.action as string), access))
      yield ["forms", form];
  }
}

/** The first page keeps room for the first record, so that its `nextOffset` is never 0. */
function splitOthers(
  others: Entry[],
  firstRecord: Entry | undefined,
  room: number,
  { toJson }: Listed["secrets"],
): { opening: [Section, Json][]; later: Entry[] } {
  if (!firstRecord) return { opening: [], later: others };
  const first = toJson(firstRecord[1], room);
  let left = first.cut ? Math.floor(room / 2) : room - JSON.stringify(first.json).length;
  const opening: [Section, Json][] = [];
  const later: Entry[] = [];
  for (const [section, value] of others) {
    const { json = null, cut } = toJson(value, left - 1);
    if (cut) {
      later.push([section, value]);
    } else {
      opening.push([section, json]);
      left -= JSON.stringify(json).length + 1;
    }
  }
  return { opening, later };
}

/** The masked entry decides, or a caller could spell out a secret by searching for it. */
function matches(value: unknown, needle: string, secrets: Listed["secrets"]): boolean {
  if (!secrets.vault) return containsText(value, needle);
  // Masking is slow, and can make a new match only of a text that overlaps the mask.
  const mayMatch =
    containsText(MASK, needle) || /[[\]]/.test(needle) || containsText(value, needle);
  return mayMatch && containsText(secrets.toJson(value, Infinity).json, needle);
}
