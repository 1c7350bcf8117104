import { describe, expect, test } from "vitest";
import { createActor, createMachine } from "xstate";
import { serveInspectorPage } from "../../support/inspectorPage.ts";
import { devtoolsOf } from "./devtools.ts";
import { serve } from "./harness.ts";

const inspectorUrl = serveInspectorPage();

async function inspect(app) {
  const page = await app.open("about:blank");
  // The inspector's tab is in front, and a hidden tab gets no idle callbacks. Playwright keeps
  // every page visible, so they are taken away by hand.
  await page.addInitScript(() => (window.requestIdleCallback = () => 0));
  const opened = page.waitForEvent("popup");
  await page.goto(`${app.origin()}/?inspect=${inspectorUrl()}`);
  const inspector = await opened;
  await inspector.waitForLoadState();

  /** The actors of the calls that the inspector has heard of, once they have all finished. */
  async function actors(count) {
    await inspector.waitForFunction(
      (n) => received.filter((it) => it.snapshot?.status === "done").length === n,
      count,
    );
    const messages = await inspector.evaluate(() => received);
    return messages
      .filter(({ type, name }) => type === "@xstate.actor" && name !== "conversation")
      .map((actor) => {
        const of = (type) =>
          messages.filter((it) => it.sessionId === actor.sessionId && it.type === type);
        const snapshots = of("@xstate.snapshot").map(({ snapshot }) => snapshot);
        const stages = snapshots.map(({ value }) =>
          typeof value === "string" ? value : Object.keys(value)[0],
        );
        return {
          ...actor,
          stages: stages.filter((stage, i) => stage !== stages[i - 1]).join(" "),
          events: of("@xstate.event").map(({ event }) => event.type),
          output: snapshots.at(-1).output,
        };
      });
  }
  return { page, inspector, actors };
}

describe("the Todo app with ?inspect", () => {
  const app = serve("start");

  test("sends every stage and event of a confirmed call, in order, with its machine", async () => {
    const { page, actors } = await inspect(app);
    await devtoolsOf(page).call("delete_task", { record: "t1" });
    await page.getByRole("button", { name: "Approve" }).click();

    const [call] = await actors(1);
    expect(call).toMatchObject({
      name: "delete_task (call-1)",
      snapshot: { value: "queued" },
      output: { ok: true, changed: { records: { removed: [{ id: "t1" }] } } },
    });
    expect(JSON.stringify(call)).not.toContain("[...]");
    expect(call.stages).toBe(
      "queued lookup validate policy confirm lookup validate policy run awaitExpect diff succeeded",
    );
    const checks = ["lookup.found", "args.valid", "policy.allow"];
    // Left out: the two waits for React, which end by its commit or by the `settle` time-out.
    expect(
      call.events.filter((type) => !/^(ui\.committed|xstate\.after\.settle)/.test(type)),
    ).toEqual([
      "xstate.init",
      "queue.turn",
      ...checks,
      "confirm.approved",
      ...checks,
      "run.ready",
      "run.returned",
      "expect.met",
      "diff.done",
    ]);

    // The inspector rebuilds the machine from this text, so none of it may be cut or point nowhere.
    expect(call.definition).not.toMatch(/\[(Object|Array)\]/);
    const rebuilt = createActor(createMachine(JSON.parse(call.definition))).start();
    rebuilt.send({ type: "cancel" });
    expect(rebuilt.getSnapshot().value).toBe("failed");
  });

  test("tells a tab that is reloaded after 200 messages of every actor that it hears of", async () => {
    const { page, inspector } = await inspect(app);
    for (const [index, record] of ["t1", "t2"].entries()) {
      await devtoolsOf(page).call("rename_task", { record, text: `Task ${index}` });
      await inspector.waitForFunction(
        (n) => received.filter((it) => it.snapshot?.status === "done").length === n,
        6 * (index + 1),
      );
    }
    expect(await inspector.evaluate(() => received.length)).toBeGreaterThan(220);

    await inspector.reload();
    await inspector.waitForFunction(() => received.filter((it) => !it.name).length === 200);
    const messages = await inspector.evaluate(() => received);
    const isKnown = (id, before) =>
      messages.slice(0, before).some(({ name, sessionId }) => name && sessionId === id);
    const strays = messages.filter(({ name, sessionId, parentId }, index) =>
      name ? parentId && !isKnown(parentId, index) : !isKnown(sessionId, index),
    );
    expect(strays).toEqual([]);
  });

  test("names a flow's steps apart, and gives each its flow as parent", async () => {
    const { page, actors } = await inspect(app);
    await devtoolsOf(page).call("rename_task", { record: "t1", text: "Buy soy milk" });

    const [flow, ...children] = await actors(6);
    expect(flow.name).toBe("rename_task (call-1)");
    // The last step submits a form, and the wait for the form's answer has a chart of its own.
    expect(children.pop().name).toBe("form submission");
    expect(children.map(({ name, parentId }) => [name, parentId])).toEqual(
      [
        "rename_task steps (call-1)",
        "open_editor (call-1/3)",
        "fill_editor (call-1/4)",
        "save_editor (call-1/5)",
      ].map((name) => [name, flow.sessionId]),
    );
  });
});

describe("the pipeline page with ?inspect", () => {
  const app = serve("start:pipeline");

  test("sends every stage of a failed expectation, in order", async () => {
    const { page, actors } = await inspect(app);
    await page.getByRole("button", { name: "Failed expectation" }).click();

    const [call] = await actors(1);
    expect(call.stages).toBe("queued lookup validate policy run awaitExpect diff failed");
    expect(call.events.slice(-3)).toEqual([
      "xstate.after.expect.call.awaitExpect.watching",
      "expect.unmet",
      "diff.done",
    ]);
    expect(call.output.error.code).toBe("EXPECTATION_FAILED");
  });

  test("opens no receiver that is not on loopback", async () => {
    const page = await app.open("/?inspect=about:blank", { allowedErrors: /loopback/ });
    await page.getByRole("heading", { level: 1 }).waitFor();
    expect(page.context().pages()).toHaveLength(1);
  });
});
