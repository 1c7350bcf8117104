import { expect, test } from "vitest";
import { runNode } from "../runNode.ts";

test("the type checker infers and rejects what the fixture says", () => {
  const checked = runNode(["node_modules/typescript/bin/tsc", "--project", "test/types"]);
  expect(checked).toEqual({ status: 0, output: "" });
}, 120_000);
