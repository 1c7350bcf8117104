import { expect, test } from "vitest";
import { resolve } from "../../../src/pointer.ts";

const root = { $defs: { "a/b": 1, "a b": 2, "100%": 3, list: [4], text: "abc" } };

test.each([
  ["#", root],
  ["#/$defs/a~1b", 1],
  ["#/$defs/a%20b", 2],
  ["#/$defs/100%", 3],
  ["#/$defs/list/0", 4],
  ["#/$defs/constructor", undefined],
  ["#/$defs/text/0", undefined],
  ["other.json#/$defs/list", undefined],
])("the reference %s finds only what the schema itself holds", (reference, target) => {
  expect(resolve(root, reference)).toBe(target);
});
