// @vitest-environment jsdom
import { afterEach, expect, test } from "vitest";
import { hostOf } from "../../../src/core/host.ts";
import { click, until } from "../chatting.tsx";
import { ids, set } from "./shop.tsx";
import { turn } from "./turns.tsx";

afterEach(() => localStorage.clear());

test("the audit log says that each undo was approved in the prompt of Undo all", async () => {
  const entries = [];
  const calls = ids(2).map((id) => set(id, "shipped"));
  const { executor } = await turn([calls], {}, { onAudit: (entry) => entries.push(entry) });
  hostOf(executor).page.policies.add(({ action }) =>
    action.record === "o2" ? "confirm" : "allow",
  );
  executor.onConfirm((request) => request.approve());
  click("Undo all");
  await until(() => expect(entries).toHaveLength(4));
  expect(entries.map(({ undoes, approval }) => [undoes, approval])).toEqual([
    [undefined, undefined],
    [undefined, undefined],
    [entries[1].callId, "undoAll"],
    [entries[0].callId, "undoAll"],
  ]);
});
