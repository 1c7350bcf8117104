import type { Json, JsonObject } from "../../../machines/json.js";
import { toJson } from "../json/toJson.js";
import type { Answer, Group } from "./evaluate.js";
import type { Query } from "./query.js";

// For the names of the lists, `nextOffset`, `omittedGroups` and `cut`.
const ENVELOPE = 100;
// The column names and the groups each leave room for rows, so that paging always moves on.
const COLUMNS_SHARE = 1 / 3;
const GROUPS_SHARE = 3 / 4;
const MAX_GROUP_VALUE = 200;

/** No more rows or groups than this fit in `limit` characters: the shortest row is `[""],`. */
export function mostRows(limit: number): number {
  return Math.ceil(limit / 5);
}

/** The answer as a table of at most `limit` characters of JSON. */
export function toTable(answer: Answer, query: Query, limit: number): JsonObject {
  const { matched, sums, notSummed, groups, partial, notFound, masked } = answer;
  const totals = {
    ...(sums && { sums }),
    ...(notSummed && { notSummed }),
    ...(partial && { partial }),
    ...(notFound && { notFound }),
    ...(masked && { masked }),
  };
  const tie = groups?.isTied && { lastGroupIsTied: true };
  let room = limit - ENVELOPE - sizeOf({ matched, ...totals, ...tie });
  let isCut = false;

  /** As many items from the start as fit in their share of the room. */
  function take<Item>(items: Item[], share: number, toShown: (item: Item) => Json): Json[] {
    const reserved = room * (1 - share);
    const taken: Json[] = [];
    for (const item of items) {
      const shown = toShown(item);
      const size = sizeOf(shown) + 1;
      if (room - size < reserved) break;
      room -= size;
      taken.push(shown);
    }
    return taken;
  }

  function shortened(group: Group): Json {
    const { json = null, cut } = toJson(group.value, MAX_GROUP_VALUE);
    isCut ||= cut;
    return { ...group, value: json };
  }

  const names = take(answer.columns, COLUMNS_SHARE, ({ name }) => name);
  isCut ||= names.length < answer.columns.length;
  const columns = answer.columns.slice(0, names.length);
  const rowAt = (position: number): Json[] => columns.map(({ cellAt }) => cellAt(position));

  const hasRows = answer.positions.length > 0;
  const shownGroups = groups && take(groups.first, hasRows ? GROUPS_SHARE : 1, shortened);
  const omittedGroups = (groups?.count ?? 0) - (shownGroups?.length ?? 0);

  const rows = take(answer.positions, 1, rowAt);
  if (hasRows && rows.length === 0) {
    rows.push(cutRow(rowAt(answer.positions[0] as number), room));
    isCut = true;
  }
  const nextOffset = (query.offset ?? 0) + rows.length;

  return {
    matched,
    columns: names,
    rows,
    ...(hasRows && nextOffset < matched && { nextOffset }),
    ...totals,
    ...(shownGroups && { groups: shownGroups }),
    ...(omittedGroups > 0 && { omittedGroups }),
    ...(shownGroups?.length === groups?.first.length && tie),
    ...(isCut && { cut: true }),
  };
}

/** Keeps every column. Short cells stay whole, and the long ones share what is left. */
function cutRow(cells: Json[], room: number): Json[] {
  const row = [...cells];
  const shortestFirst = cells
    .map((cell, index) => ({ cell, index, size: sizeOf(cell) }))
    .sort((a, b) => a.size - b.size);
  let left = room - cells.length - 1;
  shortestFirst.forEach(({ cell, index }, done) => {
    const shown = toJson(cell, Math.floor(left / (cells.length - done))).json ?? null;
    row[index] = shown;
    left -= sizeOf(shown);
  });
  return row;
}

function sizeOf(value: Json): number {
  return JSON.stringify(value).length;
}
