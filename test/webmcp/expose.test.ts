import { exposeToWebMCP } from "surehand/webmcp";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { deferred, never, settle, setUp } from "../support/executor.ts";
import { fakeModelContext } from "./modelContext.ts";

function setUpPage(options = {}) {
  const context = fakeModelContext();
  const page = setUp(options);
  vi.stubGlobal("document", { modelContext: context });
  const stops = [];
  onTestFinished(async () => {
    for (const stop of stops) stop();
    page.executor.dispose();
    await expect.poll(() => context.tools.size).toBe(0);
    vi.unstubAllGlobals();
  });
  function expose() {
    stops.push(exposeToWebMCP(page.executor));
    context.log.length = 0;
    return stops.at(-1);
  }
  return { ...page, context, expose };
}

const success = (id, fields = {}) => ({
  ok: true,
  action: { id, description: id },
  changed: { observed: false },
  ...fields,
});

describe("the list of tools", () => {
  test.each([
    ["write", false],
    ["danger", true],
  ])("undo_call is not read-only, for an action of kind %s", (kind, consequentialHint) => {
    const { declare, context, expose } = setUpPage();
    declare("edit", { kind, undo: { run() {} } });
    expose();
    expect(context.tools.get("undo_call").annotations).toMatchObject({
      readOnlyHint: false,
      consequentialHint,
    });
  });

  test("holds the executor's tools, annotated by kind", () => {
    const { executor, declare, context, expose } = setUpPage();
    declare("look", { params: z.object({ at: z.string() }) });
    declare("edit", { kind: "write" });
    declare("wipe", { kind: "danger" });
    expose();

    const hints = [
      [true, false],
      [false, false],
      [false, true],
      [true, false],
    ];
    expect([...context.tools.keys()]).toEqual(["look", "edit", "wipe", "read_page"]);
    expect([...context.tools.values()]).toMatchObject(
      executor.tools().map((tool, i) => ({
        ...tool,
        annotations: {
          readOnlyHint: hints[i][0],
          consequentialHint: hints[i][1],
          untrustedContentHint: true,
        },
      })),
    );
  });

  test("follows mounts, unmounts and availability, and leaves other tools alone", async () => {
    const { executor, declare, context, expose } = setUpPage();
    let available: true | string = true;
    declare("steady");
    declare("moody", { available: () => available });
    expose();

    const late = declare("late");
    await settle();
    available = "It is closed";
    executor.notify();
    await settle();
    late.unregister();
    await settle();

    expect(context.log).toEqual(["+late", "-moody", "+moody", "-late"]);
    expect(context.tools.get("moody").description).toBe("moody Unavailable now: It is closed");
  });

  test("follows a row that makes its row action dangerous, and no other row", async () => {
    const { declare, context, expose } = setUpPage();
    declare("remove", { record: "a" });
    expose();

    declare("remove", { record: "b" });
    await settle();
    expect(context.log).toEqual([]);
    declare("remove", { record: "c", kind: "danger" });
    await settle();
    expect(context.tools.get("remove").annotations.consequentialHint).toBe(true);
  });

  test("projects no record", async () => {
    const { executor, declare, context, expose } = setUpPage();
    const fields = vi.fn(() => ({}));
    executor.exposeRecords(() => [{ id: "a" }], { fields });
    expose();
    declare("open", { forRecords: true });
    await settle();

    expect(context.log).toEqual(["+open"]);
    expect(fields).not.toHaveBeenCalled();
  });

  test("a name that another script holds is reported, and the rest are offered", async () => {
    const { declare, context, expose, errors } = setUpPage();
    const other = new AbortController();
    await context.registerTool({ name: "taken" }, other);
    declare("taken");
    expose();
    await settle();

    expect(errors).toEqual(['WebMCP refused the tool "taken": Duplicate tool name']);
    expect([...context.tools.keys()]).toEqual(["taken", "read_page"]);
    other.abort();
  });

  test("a stop withdraws everything for good, even mid-registration", async () => {
    const { declare, context, expose, errors } = setUpPage();
    declare("early");
    expose()();
    declare("late");
    await settle();

    expect(context.log).toEqual(["-early", "-read_page"]);
    expect(errors).toEqual([]);
  });
});

describe("a call", () => {
  test("passes the policy as webmcp, and a refusal is a receipt", async () => {
    const policy = vi.fn(() => ({ deny: "Not from outside" }));
    const { declare, context, expose } = setUpPage({ policy });
    const run = declare("pay");
    expose();

    expect(await context.call("pay")).toMatchObject({
      ran: false,
      error: { code: "PERMISSION_DENIED" },
    });
    expect(policy.mock.calls).toEqual([
      [{ action: { id: "pay", kind: "read" }, args: {}, caller: "webmcp" }],
    ]);
    expect(run).not.toHaveBeenCalled();
  });

  test("passes an abort on to run", async () => {
    const { declare, context, expose } = setUpPage();
    const run = declare("slow", { run: never });
    expose();
    const controller = new AbortController();
    const receipt = context.call("slow", {}, controller);
    await settle();
    controller.abort();

    expect(await receipt).toMatchObject({ ran: true, error: { code: "CANCELLED" } });
    expect(run.mock.calls[0][1].signal.aborted).toBe(true);
  });

  test("delivers its receipt when its action unmounts itself", async () => {
    const { declare, context, expose } = setUpPage();
    const close = declare("close", { run: () => close.unregister() });
    expose();

    expect(await context.call("close")).toEqual(
      success("close", { changed: { observed: true, actions: { added: [], removed: ["close"] } } }),
    );
    await expect.poll(() => context.log).toEqual(["-close"]);
  });

  test("and those behind it keep their receipts while the description changes", async () => {
    const { executor, declare, context, expose } = setUpPage();
    const work = deferred();
    let available: true | string = true;
    declare("send", { available: () => available, run: () => work.promise });
    expose();

    const first = context.call("send");
    await settle();
    for (available of ["Sending", "Sent"]) {
      executor.notify();
      await settle();
    }
    const second = context.call("send");
    expect(context.log).toEqual([]);
    work.resolve();

    expect(await first).toEqual(success("send"));
    expect(await second).toMatchObject({ error: { code: "ACTION_UNAVAILABLE" } });
    await expect.poll(() => context.log).toEqual(["-send", "+send"]);
    expect(context.tools.get("send").description).toBe("send Unavailable now: Sent");
  });

  test("outlives a stop, runs no later call, and hands its name to the next exposure", async () => {
    const { declare, context, expose, errors } = setUpPage();
    const work = deferred();
    const run = declare("save", { run: () => work.promise });
    const stop = expose();
    const before = context.call("save");
    await settle();
    stop();
    const after = context.call("save");
    expose();
    work.resolve();

    expect(await before).toEqual(success("save"));
    expect(await after).toMatchObject({ ran: false, error: { code: "CANCELLED" } });
    await expect.poll(() => context.log).toEqual(["-save", "+save"]);
    expect(await context.call("save")).toEqual(success("save"));
    expect(run).toHaveBeenCalledTimes(2);
    expect(errors).toEqual([]);
  });
});

test.each([
  ["on a server", undefined],
  ["in a browser without WebMCP", {}],
])("%s it does nothing", async (_, document) => {
  const { declare, expose, errors } = setUpPage();
  vi.stubGlobal("document", document);
  const available = vi.fn(() => true);
  const stop = expose();
  declare("look", { available });
  await settle();
  stop();

  expect(available).not.toHaveBeenCalled();
  expect(errors).toEqual([]);
});

test("anything but an executor is refused by name", () => {
  expect(() => exposeToWebMCP({})).toThrow("Expected an executor");
});
