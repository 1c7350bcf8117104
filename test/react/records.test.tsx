// @vitest-environment jsdom
import { Suspense, useState } from "react";
import { useAgentState, useAgentTool, useRecords } from "surehand/react";
import { expect, test, vi } from "vitest";
import { deferred, inBothModes, nextTurn, recordChanges, refusal, WATCHING } from "./harness.tsx";

const TASKS = [
  { id: "t1", text: "Milk", secret: 1 },
  { id: "t2", text: "Eggs", secret: 2 },
];
const OPTIONS = { label: (task) => task.text, fields: ({ text }) => ({ text }) };
const REMOVE = { id: "remove", description: "Remove a task." };

function Records({ items = TASKS, ...options }) {
  useRecords(items, { ...OPTIONS, ...options });
  return null;
}

function Row({ id, onRemove = () => id, ...rest }) {
  useAgentTool({ id: "remove", desc: "Remove a task.", record: id, run: onRemove, ...rest });
  return null;
}

function List({ keyOf = (task) => task.id }) {
  const [tasks, setTasks] = useState(TASKS);
  useRecords(tasks, OPTIONS);
  return tasks.map((task, index) => (
    <Row
      key={keyOf(task, index)}
      id={task.id}
      onRemove={() => setTasks(tasks.filter((other) => other !== task))}
      expect={{ desc: "It is gone", check: ({ record }) => !record(task.id) }}
    />
  ));
}

function Pages({ next }) {
  const [{ items, view }, setPage] = useState({ items: [TASKS[0]], view: 1 });
  useRecords(items, { ...OPTIONS, view, total: 2 });
  useAgentTool({ id: "next", desc: "Turn the page.", run: () => setPage(next) });
  return null;
}

inBothModes((mount) => {
  test("the agent sees the declared fields of the latest render, and no others", () => {
    const { executor, rerender } = mount(<Records items={[]} />);
    rerender(<Records type="task" />);
    expect(executor.describe().records).toEqual([
      { type: "task", id: "t1", label: "Milk", fields: { text: "Milk" } },
      { type: "task", id: "t2", label: "Eggs", fields: { text: "Eggs" } },
    ]);
    rerender(null);
    expect(executor.describe().records).toEqual([]);
  });

  test("rendering projects no record, even with a subscriber", async () => {
    const project = {
      id: vi.fn(({ id }) => id),
      label: vi.fn(() => ""),
      fields: vi.fn(() => ({})),
    };
    const { executor, rerender } = mount(<Records {...project} />);
    executor.subscribe(() => {});
    rerender(<Records {...project} items={[...TASKS]} />);
    await nextTurn();
    const counts = () => Object.values(project).map(({ mock }) => mock.calls.length);
    expect(counts()).toEqual([0, 0, 0]);

    executor.describe();
    expect(counts()).not.toContain(0);
  });

  test("a store that mutates in place, with no render, still gives a diff", async () => {
    const items = structuredClone(TASKS);
    const { executor } = mount(<Records items={items} />);
    executor.register({ id: "edit", desc: "Edit.", run: () => void (items[1].text = "Ham") });
    expect((await executor.call("edit")).changed.records).toEqual(
      recordChanges({ updated: [{ id: "t2", fields: ["text"] }] }),
    );
  });

  test("a list and a detail pane merge their fields", () => {
    const { executor } = mount(
      <>
        <Records items={[TASKS[0]]} />
        <Records items={[TASKS[0]]} fields={() => ({ note: "Skimmed" })} />
      </>,
    );
    expect(executor.describe().records).toEqual([
      { id: "t1", label: "Milk", fields: { text: "Milk", note: "Skimmed" } },
    ]);
  });

  test("a `fields` that throws reaches onError, and the other records stay listed", () => {
    const fail = () => {
      throw new Error("Broken");
    };
    const { executor, errors } = mount(
      <>
        <Records type="bad" items={[TASKS[0]]} fields={fail} />
        <Records type="good" />
      </>,
    );
    expect(executor.describe().records.filter(({ type }) => type === "good")).toHaveLength(2);
    expect(errors).toEqual([expect.stringContaining("Broken")]);
  });

  test.each([
    ["another page", { items: [TASKS[1]], view: 2 }, 2],
    ["loading", { items: undefined, view: 2 }, null],
  ])("%s is a change of view, with no record added or removed", async (_, next, to) => {
    const { executor } = mount(<Pages next={next} />);
    expect((await executor.call("next")).changed).toEqual({
      observed: true,
      records: recordChanges({ viewChanged: [{ from: 1, to }] }),
    });
  });

  test("records behind a Suspense fallback are loading, and not gone", async () => {
    const refetch = deferred();
    let isFetched = false;
    function Query({ isStale }) {
      if (isStale && !isFetched) throw refetch.promise;
      return <Records />;
    }
    function Page() {
      const [isStale, setStale] = useState(false);
      const gone = { desc: "It is gone", check: ({ record }) => !record("t1") };
      return (
        <>
          <Row id="t1" onRemove={() => setStale(true)} expect={gone} />
          <Suspense fallback="Loading">
            <Query isStale={isStale} />
          </Suspense>
        </>
      );
    }
    const { executor, clock, reach, rerender } = mount(<Page />);
    const receipt = executor.call("remove", { record: "t1" });
    await Promise.race([reach(WATCHING), receipt]);
    clock.increment(2000);

    expect(await receipt).toMatchObject({
      error: { code: "EXPECTATION_FAILED" },
      changed: { records: { removed: [], viewChanged: [{ to: null }] } },
    });

    isFetched = true;
    rerender(<Page />);
    expect(executor.describe().records).toHaveLength(2);

    isFetched = false;
    rerender(<Page />);
    rerender(null);
    expect(executor.describe()).not.toHaveProperty("views");
  });

  test("a view is listed with what is loaded and its total", () => {
    const { executor } = mount(<Pages />);
    expect(executor.describe().views).toEqual([{ view: 1, loaded: 1, total: 2 }]);
  });

  test("rows form one tool that needs a record", () => {
    const rows = Array.from({ length: 500 }, (_, id) => <Row key={id} id={id} />);
    const { executor, errors } = mount(rows);
    expect(executor.describe().actions).toMatchObject([
      { id: "remove", template: { rows: 500 }, inputSchema: { required: ["record"] } },
    ]);
    expect(errors).toEqual([]);
  });

  test("the called row's own declaration decides", async () => {
    const { executor } = mount([
      <Row key="1" id="t1" />,
      <Row key="2" id="t2" kind="danger" available={({ record }) => `${record} is locked`} />,
    ]);
    expect(executor.describe().actions).toMatchObject([{ kind: "danger", available: true }]);
    expect((await executor.call("remove", { record: "t1" })).data).toBe("t1");
    expect(await executor.call("remove", { record: "t2" })).toEqual(
      refusal({ ...REMOVE, record: "t2" }, "ACTION_UNAVAILABLE", "t2 is locked"),
    );
  });

  test.each([
    ["unmounts", (task) => task.id],
    ["is reused for the next record", (_, index) => index],
  ])("an action whose row %s is a success", async (_, keyOf) => {
    const { executor, errors } = mount(<List keyOf={keyOf} />);
    expect(await executor.call("remove", { record: "t1" })).toEqual({
      ok: true,
      action: { ...REMOVE, record: "t1" },
      expect: "It is gone",
      changed: {
        observed: true,
        records: recordChanges({ removed: [{ id: "t1", label: "Milk" }] }),
      },
    });
    expect(errors).toEqual([]);
  });

  test("a row whose record changes answers for the new record only", async () => {
    const { executor, rerender } = mount(<Row id="t1" />);
    rerender(<Row id="t2" />);
    expect((await executor.call("remove", { record: "t2" })).data).toBe("t2");
    expect(await executor.call("remove", { record: "t1" })).toEqual(
      refusal({ ...REMOVE, record: "t1" }, "ACTION_NOT_FOUND"),
    );
  });

  test("a call in flight is not judged by the check of its row's next record", async () => {
    const reply = deferred();
    const row = (id, answer) => (
      <Row id={id} onRemove={() => reply.promise} expect={{ desc: "Done", check: () => answer }} />
    );
    const { executor, rerender, reach } = mount(row("t1", { fail: "t1 is still there" }));
    const receipt = executor.call("remove", { record: "t1" });
    await reach({ run: "running" });
    rerender(row("t2", true));
    reply.resolve();
    expect((await receipt).error.message).toContain("t1 is still there");
  });

  test("rows that swap records raise no error", async () => {
    const rows = (...ids) => ids.map((id, index) => <Row key={index} id={id} />);
    const { executor, rerender, errors } = mount(rows("t1", "t2"));
    rerender(rows("t2", "t1"));
    expect((await executor.call("remove", { record: "t1" })).data).toBe("t1");
    expect(errors).toEqual([]);
  });

  test("forRecords serves a record that has no row on screen", async () => {
    const { executor } = mount(
      <>
        <Records />
        <Row forRecords onRemove={({ record }) => record} />
      </>,
    );
    expect((await executor.call("remove", { record: "t2" })).data).toBe("t2");
  });

  test("state follows its value and its key, and leaves with its component", () => {
    function State({ name, value }) {
      useAgentState(name, value);
      return null;
    }
    const { executor, rerender } = mount(<State name="filter" value="all" />);
    expect(executor.describe().state).toEqual({ filter: "all" });
    rerender(<State name="filter" value={{ done: true }} />);
    expect(executor.describe().state).toEqual({ filter: { done: true } });
    rerender(<State name="route" value="/" />);
    expect(executor.describe().state).toEqual({ route: "/" });
    rerender(null);
    expect(executor.describe().state).toEqual({});
  });
});
