import { createExecutor } from "surehand";
import { expect, test } from "vitest";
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
      opening((executor, items) => executor.exposeRecords(() => items, { type: "orders", fields })),
    );
    expect(!USUAL_CASES || (answered > 400 && refused > 10)).toBe(true);
  },
);
