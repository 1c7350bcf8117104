import { lazy, Suspense, useState } from "react";
import { ConfirmPrompt, useAgentState, useFlow } from "surehand/react";
import { expect, test } from "vitest";
import { page } from "vitest/browser";
import * as z from "zod";
import { byId, Tool } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";
import {
  cancelledAfterRun,
  failedAfterRun,
  succeeded,
  unavailable,
} from "../../support/receipts.ts";
import { RadixModal } from "./modals.tsx";
import { mountLive } from "./mountLive.tsx";

function Profile({ confirm, more = [] }) {
  const [name, setName] = useState("Ada");
  const [draft, setDraft] = useState("");
  const [open, setOpen] = useState(false);
  useAgentState("name", name);
  useFlow({
    id: "rename",
    desc: "rename",
    params: z.object({ to: z.string() }),
    steps: [
      { action: "edit" },
      { action: "fill", args: ({ to }) => ({ text: to }) },
      { action: "save" },
      ...more,
    ],
    expect: { desc: "Renamed", check: ({ args }) => name === args.to },
  });

  function save(event) {
    event.preventDefault();
    setName(draft);
    setOpen(false);
  }

  return (
    <>
      <RadixModal open={open} onOpenChange={setOpen}>
        <form onSubmit={save}>
          <Tool
            id="fill"
            as="input"
            required
            value={draft}
            onChange={({ target }) => setDraft(target.value)}
          />
          <Tool id="save" tool={{ confirm }}>
            Save
          </Tool>
        </form>
      </RadixModal>
      <Tool id="edit" onClick={() => setOpen(true)}>
        Edit
      </Tool>
      <ConfirmPrompt />
    </>
  );
}

const done = (action) => ({ action, ok: true, ran: true });
const RENAMED = { observed: true, state: [{ key: "name", from: "Ada", to: "Bo" }] };
const LEFT_OPEN = { observed: true, actions: { added: ["fill", "save"], removed: [] } };

inBothModes((mount) => {
  test("a flow opens a dialog, fills it and saves, asking where a step must", async () => {
    const receipt = mount(<Profile confirm="always" />).executor.call("rename", { to: "Bo" });
    await page.getByRole("button", { name: "Approve" }).click();
    expect(await receipt).toEqual(
      succeeded("rename", {
        expect: "Renamed",
        changed: RENAMED,
        steps: ["edit", "fill", "save"].map(done),
      }),
    );
    expect(byId("modal")).toBeNull();
  });

  test("a failed step ends it, and the receipt says what ran, why, and what changed", async () => {
    const receipt = await mount(<Profile />).executor.call("rename", { to: "" });
    const cause = `Step 3 ("save") failed. EXECUTION_FAILED: The action threw: The form was not submitted. input#fill: ${byId("fill").validationMessage.replace(/\.?$/, ".")} The same call will fail again unless that cause goes away, so tell the person.`;
    expect(receipt).toEqual(
      failedAfterRun("rename", "STEP_FAILED", cause, {
        changed: LEFT_OPEN,
        steps: [done("edit"), done("fill"), { action: "save", ok: false, ran: true }],
      }),
    );
  });

  test("a stop within a step closes its prompt, and nothing is saved", async () => {
    const stop = new AbortController();
    const receipt = mount(<Profile confirm="always" />).executor.call(
      "rename",
      { to: "Bo" },
      { signal: stop.signal },
    );
    await expect.element(page.getByRole("alertdialog")).toBeVisible();
    stop.abort();
    expect(await receipt).toEqual(
      cancelledAfterRun("rename", {
        changed: LEFT_OPEN,
        steps: [done("edit"), done("fill"), { action: "save", ok: false, ran: false }],
      }),
    );
    await expect.element(page.getByRole("alertdialog")).not.toBeInTheDocument();
  });

  test("a stop between steps starts no other", async () => {
    const stop = new AbortController();
    const more = [{ action: "edit", when: () => !stop.abort() }];
    const { executor } = mount(<Profile more={more} />);
    expect(await executor.call("rename", { to: "Bo" }, { signal: stop.signal })).toMatchObject({
      error: { code: "CANCELLED" },
      changed: RENAMED,
      steps: ["edit", "fill", "save"].map(done),
    });
    expect(byId("modal")).toBeNull();
  });

  test("a flow that reaches itself is refused before its first step", async () => {
    const { executor } = mount(<Profile more={[{ action: "rename" }]} />);
    expect(await executor.call("rename", { to: "Bo" })).toEqual(
      unavailable("rename", "The flow reaches itself through its steps"),
    );
    expect(byId("modal")).toBeNull();
  });
});

function LazyRoute({ Route, fallback }) {
  const [isOpen, setOpen] = useState(false);
  useFlow({ id: "job", desc: "job", steps: [{ action: "open" }, { action: "inside" }] });
  return (
    <>
      <Tool id="open" onClick={() => setOpen(true)}>
        Open
      </Tool>
      <Suspense fallback={fallback}>{isOpen && <Route />}</Suspense>
    </>
  );
}

test.each([
  ["waits for a lazy route that is busy", { "aria-busy": true }, true],
  ["does not wait for a busy element that is hidden", { "aria-busy": true, hidden: true }, false],
  ["does not wait for a busy chat", { "aria-busy": true, "data-surehand-ui": "" }, false],
])("a step %s", async (_, props, ok) => {
  const route = { default: () => <Tool id="inside">Go</Tool> };
  const Route = lazy(() => new Promise((resolve) => setTimeout(resolve, 1_000, route)));
  const ui = <LazyRoute Route={Route} fallback={<p {...props}>Loading</p>} />;
  const { steps } = await mountLive(ui, { timeouts: { expect: 100 } }).call("job");
  expect(steps).toEqual([done("open"), { action: "inside", ok, ran: ok }]);
});
