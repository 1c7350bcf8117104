import { expect, test } from "vitest";
import { runNode } from "../runNode.ts";

test("the type checker infers and rejects what the fixture says", () => {
  const checked = runNode(["node_modules/typescript/bin/tsc", "--project", "test/types"]);
  expect(checked).toEqual({ status: 0, output: "" });
}, 120_000);

test("writing description for desc gives an error that says so, wherever desc is taken", () => {
  const { output } = runNode([
    "node_modules/typescript/bin/tsc",
    "--project",
    "test/types/misspelt",
  ]);
  const errors = output.split(/error TS\d+/).slice(1);
  expect(errors).toEqual(
    Array(7).fill(expect.stringContaining("Write `desc` in place of `description`")),
  );
}, 120_000);
