import { expect, test, vi } from "vitest";
import * as z from "zod";
import { deferred, never, settle, setUp, throwing } from "../../support/executor.js";
import { refused, row, succeeded, unavailable } from "../../support/receipts.js";

const JUNK = 'the policy must answer "allow", "confirm" or { deny: reason }';

test("the policy gets the action, the row, the parsed arguments and the caller", async () => {
  const policy = vi.fn(async () => "allow");
  const { executor, declare } = setUp({ policy });
  declare("act", { record: "r1", params: z.object({ n: z.number() }) });
  expect(await executor.call("act", { record: "r1", n: "3" }, { caller: "webmcp" })).toEqual(
    succeeded(row("act", "r1")),
  );
  expect(policy.mock.calls).toEqual([
    [
      {
        action: { id: "act", kind: "read", record: "r1" },
        args: { record: "r1", n: 3 },
        caller: "webmcp",
      },
    ],
  ]);
});

test.each([
  ["denies", () => ({ deny: "Viewers cannot" }), "Viewers cannot"],
  ["denies later", async () => ({ deny: "Viewers cannot" }), "Viewers cannot"],
  ["throws", throwing("no session"), "the policy threw: no session"],
  ["rejects", () => Promise.reject(new Error("offline")), "the policy threw: offline"],
  ["hangs", never, "the policy did not answer within 500 ms"],
  ["gives nothing", () => {}, JUNK],
  ["gives true", () => true, JUNK],
  ["gives another word", async () => "Allow", JUNK],
])("a policy that %s runs nothing and asks nobody", async (_, policy, why) => {
  const { executor, declare, advance, prompts } = setUp({ policy, timeouts: { run: 500 } });
  const run = declare("act", { kind: "danger" });
  const requests = prompts();
  const call = executor.call("act");
  await advance(500);
  expect(await call).toEqual(refused("act", "PERMISSION_DENIED", `Denied: ${why}.`));
  expect([run.mock.calls, requests]).toEqual([[], []]);
});

test.each([
  ["allow", { kind: "write" }, false],
  ["allow", { kind: "danger" }, true],
  ["allow", { kind: "danger", confirm: false }, false],
  ["allow", { confirm: "always" }, true],
  ["confirm", { confirm: false }, true],
])("the strictest of %j and %j wins", async (decision, fields, asks) => {
  const { executor, declare } = setUp({ policy: () => decision });
  const run = declare("act", fields);
  executor.onConfirm((request) => request.decline());
  await executor.call("act");
  expect(run).toHaveBeenCalledTimes(asks ? 0 : 1);
});

test.each([
  [
    "unmounts",
    ({ run }) => run.unregister(),
    refused("act", "ACTION_NOT_FOUND", 'There is no action "act".'),
  ],
  [
    "turns unavailable",
    ({ available }) => available.mockReturnValue("Closed"),
    unavailable("act", "Closed"),
  ],
  [
    "is replaced",
    ({ run, declare }) => (run.unregister(), declare("act")),
    unavailable("act", "The action was replaced by another with the same id while the call waited"),
  ],
])("an action that %s while the policy thinks does not run", async (_, change, receipt) => {
  const answer = deferred();
  const { executor, declare } = setUp({ policy: () => answer.promise });
  const available = vi.fn(() => true);
  const run = declare("act", { available });
  const call = executor.call("act");
  await settle();
  change({ run, available, declare });
  answer.resolve("allow");
  expect(await call).toEqual(receipt);
  expect(run).not.toHaveBeenCalled();
});

test("an allowance that comes after the deadline runs nothing", async () => {
  const answer = deferred();
  const { executor, declare, advance } = setUp({ policy: () => answer.promise });
  const run = declare("act");
  void executor.call("act");
  await advance(30_000);
  answer.resolve("allow");
  await settle();
  expect(run).not.toHaveBeenCalled();
});
