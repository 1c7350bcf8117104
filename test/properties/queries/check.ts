import { expect, vi } from "vitest";
import { forAll } from "../settings.ts";
import { casesOf, QUERIES_PER_TABLE } from "./cases.ts";
import { answerOf, doubtfulFields, placeOf } from "./reference.ts";

export const FIELDS = ["at", "amount", "name", "tags", "done"];

const spell = (value) => (Array.isArray(value) ? value.map(spell) : value?.spelt);
const spellAll = (conditions) => conditions?.map((it) => ({ ...it, value: spell(it.value) }));

/**
 * Checks random queries against the reference. `open` exposes the items as the type "orders", and
 * gives `call`, and perhaps `close`.
 */
export async function checkQueries(usualRuns, layouts, open) {
  const counts = { answered: 0, refused: 0 };
  async function checkTable({ zone, rows, queries }) {
    vi.stubEnv("TZ", zone);
    const items = rows.map((row) =>
      Object.fromEntries(Object.entries(row).map(([field, cell]) => [field, cell.spelt])),
    );
    const { call, close } = await open(items);
    try {
      // Formatted amounts are grouped as the texts that they are, and the reference knows no texts.
      const hasTexts = rows.some(({ amount }) => amount.isFormatted);
      for (const drawn of queries) {
        const query =
          hasTexts && drawn.groupBy === "amount" ? { ...drawn, groupBy: "name" } : drawn;
        const { where, any } = query;
        const args = {
          ...query,
          where: spellAll(where),
          any: spellAll(any),
          query: spell(query.query),
        };
        const receipt = await call("read_page", { ...args, type: "orders", fields: [] });
        try {
          checkReceipt(receipt, rows, query);
        } catch (failure) {
          // Each different row is shown once.
          const table = [...new Set(items.map((it) => JSON.stringify({ ...it, id: undefined })))];
          failure.message += `\nIn ${zone}, ${JSON.stringify(args)} on ${items.length} rows of\n${table.join("\n")}`;
          throw failure;
        }
        counts[receipt.error ? "refused" : "answered"]++;
      }
    } finally {
      await close?.();
    }
  }
  try {
    await forAll(casesOf(layouts), usualRuns, checkTable, QUERIES_PER_TABLE);
  } finally {
    vi.unstubAllEnvs();
  }
  return counts;
}

function checkReceipt({ data, error }, rows, query) {
  if (error) {
    const named = /the field "(\w+)" holds/.exec(error.message)?.[1];
    if (error.code !== "INVALID_PARAMS" || !doubtfulFields(rows, query).includes(named))
      throw new Error(`It was refused: ${error.message}`);
    return;
  }
  const { matched, sums, matches, places, groups } = answerOf(rows, query);
  // Rows that tie may come in any order.
  const shown = [
    ...new Set(data.rows.map(([id]) => matches.find((it) => `${it.id.means}` === id))),
  ];
  const sorted = query.sort?.replace("-", "");
  const meaningOf = (value) =>
    rows.find((row) => row[query.groupBy]?.spelt === value)?.[query.groupBy].means ?? value;
  expect({
    matched: data.matched,
    sums: data.sums,
    marks: [data.partial, data.notSummed, data.omittedGroups].filter(Boolean),
    places: shown.map((row) => row && (sorted ? placeOf(sorted, row[sorted].means) : null)),
    groups: new Map(data.groups?.map(({ value, ...totals }) => [meaningOf(value), totals])),
    groupCount: data.groups?.length ?? 0,
  }).toEqual({ matched, sums, marks: [], places, groups, groupCount: groups.size });
}
