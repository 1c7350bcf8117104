import { beforeAll, expect, test } from "vitest";
import { runNode } from "../runNode.ts";

// One run checks all the fixtures, because most of its time goes to the library that they import.
let errors;
beforeAll(() => {
  const { output } = runNode(["node_modules/typescript/bin/tsc", "--project", "test/types"]);
  errors = output.split(/\n(?=\S)/);
});

const isMisspelt = (error) => error.startsWith("test/types/misspelt/");

test("the type checker infers and rejects what the fixture says", () => {
  expect(errors.filter((error) => !isMisspelt(error))).toEqual([]);
});

test("writing description for desc gives an error that says so, wherever desc is taken", () => {
  expect(errors.filter(isMisspelt)).toEqual(
    Array(7).fill(expect.stringContaining("Write `desc` in place of `description`")),
  );
});
