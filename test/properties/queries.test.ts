import { createExecutor } from "surehand";
import { expect, test } from "vitest";
import { findIn } from "../core/resources/server.ts";
import { LONG, SHORT } from "./queries/cases.ts";
import { checkQueries, FIELDS } from "./queries/check.ts";
import { UNHURRIED, USUAL_CASES } from "./settings.ts";

const fields = (item) => Object.fromEntries(FIELDS.map((name) => [name, item[name]]));

function opening(expose) {
  return (items) => {
    const executor = createExecutor();
    expose(executor, items);
    return { call: (id, args) => executor.call(id, args), close: () => executor.dispose() };
  };
}

test(
  "a query on the page is answered rightly, or refused for a formatted value",
  UNHURRIED,
  async () => {
    const { answered, refused } = await checkQueries(
      600,
      SHORT,
      opening((executor, items) => executor.exposeRecords(() => items, { type: "orders", fields })),
    );
    expect(!USUAL_CASES || (answered > 400 && refused > 10)).toBe(true);
  },
);

test.each([
  ["short", SHORT, 200],
  ["long", LONG, 200],
])(
  "so is a query of a %s list on a server that compares values as they are spelt",
  UNHURRIED,
  async (_, layouts, runs) => {
    const { answered } = await checkQueries(
      runs,
      layouts,
      opening((executor, items) => {
        const stored = JSON.parse(JSON.stringify(items));
        executor.exposeResource({
          type: "orders",
          fields,
          get: async (ids) => stored.filter(({ id }) => ids.includes(`${id}`)),
          // A server's search is trusted, whatever it finds, so this one has none.
          find: async (request) => findIn(stored, { ...request, query: undefined }),
        });
      }),
    );
    expect(answered).toBeGreaterThan(0);
  },
);
