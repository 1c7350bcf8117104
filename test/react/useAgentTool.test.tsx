// @vitest-environment jsdom
import { act, render, screen } from "@testing-library/react";
import { Profiler, startTransition, Suspense, useState } from "react";
import { createExecutor } from "surehand";
import {
  AgentProvider,
  useAgentState,
  useAgentTool,
  useExecutor,
  useRecords,
} from "surehand/react";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { inBothModes, nextTurn, recordChanges, refusal } from "./harness.tsx";

function Tool(props) {
  useAgentTool({ id: "ping", desc: "Answer.", kind: "read", run: () => "pong", ...props });
  return null;
}

const PING = { id: "ping", description: "Answer." };

inBothModes((mount, Mode) => {
  test("run, available and check see the latest render", async () => {
    const seen = { available: new Set(), run: new Set(), check: new Set() };
    const see = (where, count) => () => Boolean(seen[where].add(count));
    const page = (count) => (
      <Tool
        available={see("available", count)}
        run={see("run", count)}
        expect={{ desc: "Seen", check: see("check", count) }}
      />
    );
    const { executor, rerender } = mount(page(0));
    for (const count of [1, 2, 3]) rerender(page(count));

    await executor.call("ping");

    expect(seen).toEqual({ available: new Set([3]), run: new Set([3]), check: new Set([3]) });
  });

  test("a render that never commits lends no callback", async () => {
    const never = new Promise(() => {});
    function Stuck() {
      throw never;
    }
    function Page() {
      const [name, setName] = useState("committed");
      return (
        <Suspense>
          <Tool run={() => name} />
          <button onClick={() => startTransition(() => setName("abandoned"))}>Leave</button>
          {name === "abandoned" && <Stuck />}
        </Suspense>
      );
    }
    const { executor } = mount(<Page />, { clock: undefined, timeouts: { settle: 1 } });
    await act(async () => screen.getByText("Leave").click());

    expect((await executor.call("ping")).data).toBe("committed");
  });

  test("two calls in one turn each build on the other's state", async () => {
    function List() {
      const [items, setItems] = useState([]);
      useRecords(items, { fields: () => ({}) });
      useAgentTool({
        id: "add",
        desc: "Add.",
        params: z.object({ id: z.string() }),
        run: (item) => setItems([...items, item]),
      });
      return items.map(({ id }) => id).join();
    }
    const { executor, container } = mount(<List />);

    const receipts = await Promise.all(["a", "b"].map((id) => executor.call("add", { id })));

    expect(container.textContent).toBe("a,b");
    expect(receipts).toEqual(
      ["a", "b"].map((id) => ({
        ok: true,
        action: { id: "add", description: "Add." },
        changed: { observed: true, records: recordChanges({ added: [{ id }] }) },
      })),
    );
  });

  test("a remount leaves one action and no error, and an unmount none", async () => {
    const { executor, rerender, ids, errors } = mount(<Tool key="old" />);
    rerender(<Tool key="new" run={() => "new"} />);
    expect(ids()).toEqual(["ping"]);
    expect((await executor.call("ping")).data).toBe("new");

    rerender(null);
    expect(ids()).toEqual([]);
    expect(errors).toEqual([]);
  });

  test("an inline schema announces a change of tools only when it differs", async () => {
    const page = (...sizes) => <Tool params={z.object({ size: z.enum(sizes) })} />;
    const { executor, rerender } = mount(page("s", "m"));
    const events = [];
    executor.subscribe((event) => events.push(event));

    for (let renders = 0; renders < 50; renders++) {
      rerender(page("s", "m"));
      await nextTurn();
    }
    expect(events).toEqual([]);

    rerender(page("s", "m", "l"));
    await nextTurn();
    expect(events).toEqual([{ type: "tools" }]);
    expect((await executor.call("ping", { size: "l" })).ok).toBe(true);
  });

  test("a call that changes the route names the actions that came and went", async () => {
    function Router() {
      const [route, setRoute] = useState("home");
      if (route === "cart") return <Tool key="cart" id="pay" />;
      return <Tool key="home" id="open_cart" run={() => setRoute("cart")} />;
    }
    const { executor, ids } = mount(<Router />);

    expect(await executor.call("open_cart")).toEqual({
      ok: true,
      action: { ...PING, id: "open_cart" },
      changed: { observed: true, actions: { added: ["pay"], removed: ["open_cart"] } },
    });
    expect(ids()).toEqual(["pay"]);
  });

  test("the hooks never render their component", async () => {
    const onRender = vi.fn();
    function Page() {
      useExecutor();
      useRecords([{ id: 1 }], { fields: () => ({}) });
      useAgentState("route", "home");
      return <Tool />;
    }
    const { executor } = mount(
      <Profiler id="page" onRender={onRender}>
        <Page />
      </Profiler>,
    );

    expect((await executor.call("ping")).ok).toBe(true);
    executor.register({ id: "other", desc: "Another.", run() {} });
    executor.notify();
    await nextTurn();

    expect(onRender.mock.calls.map(([, phase]) => phase)).toEqual(["mount"]);
  });

  test("of two owners of an id the first stays, and the second takes over from it", async () => {
    const owners = (...names) => names.map((name) => <Tool key={name} run={() => name} />);
    const { executor, rerender, errors } = mount(owners("first", "second"));
    expect([...new Set(errors)]).toEqual([expect.stringMatching(/"ping".*already declared/)]);
    expect((await executor.call("ping")).data).toBe("first");

    rerender(owners("second"));
    expect((await executor.call("ping")).data).toBe("second");
  });

  test("a second owner that has left takes nothing over", () => {
    const { rerender, ids } = mount([<Tool key="first" />, <Tool key="second" />]);
    rerender([<Tool key="first" />]);
    rerender([]);
    expect(ids()).toEqual([]);
  });

  test("an action that changes its id is listed under the new one only", () => {
    const { rerender, ids } = mount(<Tool />);
    rerender(<Tool id="renamed" />);
    expect(ids()).toEqual(["renamed"]);
  });

  const faults = [
    ["no desc", { desc: undefined }, "`desc`"],
    ["a blank desc", { desc: " " }, "`desc`"],
    ["a bad id", { id: "has space" }, "`id`"],
    ["a reserved id", { id: "read_page" }, "built in"],
    ["an unknown kind", { kind: "dangerous" }, "`kind`"],
    ["no run", { run: undefined }, "`run`"],
    ["a null record", { record: null }, "`record`"],
    ["params that are no object", { params: z.string() }, "object"],
    ["params with no JSON Schema", { params: z.object({ at: z.date() }) }, "JSON Schema"],
  ];

  test.each(faults)("%s reaches onError, and the page stays up", async (_, fault, remedy) => {
    const page = () => (
      <>
        <Tool {...fault} />
        <Tool id="sound" />
        still here
      </>
    );
    const { executor, container, errors, ids, rerender } = mount(page());
    const reported = [...errors];
    rerender(page());

    expect([...new Set(errors)]).toEqual([expect.stringContaining(remedy)]);
    expect(errors).toEqual(reported);
    expect(container.textContent).toBe("still here");
    expect(ids()).toEqual(["sound"]);
    expect((await executor.call("sound")).ok).toBe(true);
  });

  test.each(faults)("an action with %s is listed once it is mended", (_, fault) => {
    const { rerender, ids } = mount(<Tool {...fault} />);
    rerender(<Tool />);
    expect(ids()).toEqual(["ping"]);
  });

  test("a kind that turns invalid withdraws the action instead of skipping its prompt", async () => {
    const run = vi.fn();
    const { executor, rerender, errors } = mount(<Tool kind="danger" run={run} />);
    rerender(<Tool kind="dangerous" run={run} />);

    expect((await executor.call("ping")).error?.code).toBe("ACTION_NOT_FOUND");
    expect(run).not.toHaveBeenCalled();
    expect(errors).toEqual([expect.stringContaining("`kind`")]);
  });

  test("params that turn invalid reach onError, and the other actions stay usable", async () => {
    const page = (params) => [<Tool key="1" params={params} />, <Tool key="2" id="sound" />];
    const { executor, rerender, errors } = mount(page(z.object({})));
    rerender(page(z.object({ at: z.date() })));

    expect(executor.tools().map(({ name }) => name)).toContain("sound");
    expect(errors).toEqual([expect.stringContaining("JSON")]);
    expect(await executor.call("ping")).toMatchObject({ ok: false, ran: false });
  });

  test("the provider's policy is that of the latest render", async () => {
    const { executor, rerender } = mount(<Tool />, { policy: () => ({ deny: "Signed out" }) });
    expect(await executor.call("ping")).toEqual(refusal(PING, "PERMISSION_DENIED", "Signed out"));

    rerender(<Tool />, { policy: () => ({ deny: "Read only" }) });
    expect(await executor.call("ping")).toEqual(refusal(PING, "PERMISSION_DENIED", "Read only"));

    rerender(<Tool />, { policy: undefined });
    expect((await executor.call("ping")).ok).toBe(true);
  });

  test("a provider's policy cannot loosen the executor's", async () => {
    const executor = createExecutor({ policy: () => ({ deny: "Frozen" }) });
    render(
      <Mode>
        <AgentProvider executor={executor} policy={() => "allow"}>
          <Tool />
        </AgentProvider>
      </Mode>,
    );
    expect(await executor.call("ping")).toEqual(refusal(PING, "PERMISSION_DENIED", "Frozen"));
  });

  test("actions and policy move to the provider's new executor", async () => {
    const { executor, rerender, ids } = mount(<Tool />, { policy: () => ({ deny: "No" }) });
    const next = createExecutor();
    rerender(<Tool />, { executor: next });

    expect(ids()).toEqual([]);
    expect((await executor.call("read_page")).ok).toBe(true);
    expect(await next.call("ping")).toEqual(refusal(PING, "PERMISSION_DENIED"));
  });
});
