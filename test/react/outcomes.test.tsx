// @vitest-environment jsdom
import { useState } from "react";
import { useAgentTool, useElementTool, useRecords } from "surehand/react";
import { expect, test } from "vitest";
import { inBothModes } from "./harness.tsx";

const TASKS = ["a", "b", "c"].map((id) => ({ id, done: false }));

function Row({ task, remove, restore }) {
  useAgentTool({
    id: "delete",
    desc: "Delete.",
    record: task.id,
    run: remove,
    undo: { run: restore },
  });
  return <li>{task.id}</li>;
}

function Tasks({ save = async () => {} }) {
  const [tasks, setTasks] = useState(TASKS);
  useRecords(tasks, { fields: ({ done }) => ({ done }) });
  // Not the updater form: each row has to see the render that the row before it caused.
  const setDone = (id, done) => setTasks(tasks.map((it) => (it.id === id ? { ...it, done } : it)));
  useAgentTool({
    id: "complete",
    desc: "Complete.",
    forRecords: true,
    many: true,
    run({ record }) {
      setDone(record, true);
      const saved = save(record).catch((error) => {
        setTasks((now) => now.map((it) => (it.id === record ? { ...it, done: false } : it)));
        throw error;
      });
      return { saved };
    },
    expect: { desc: "Done", check: ({ args, record }) => record(args.record).done },
    outcome: ({ data }) => data.saved,
    undo: { run: ({ args }) => setDone(args.record, false) },
  });
  return tasks.map((task) => (
    <Row
      key={task.id}
      task={task}
      remove={() => setTasks(tasks.filter((it) => it !== task))}
      restore={() => setTasks((now) => [...now, task])}
    />
  ));
}

function Code({ tool }) {
  const [code, setCode] = useState("");
  const expected = { desc: "The code is entered", check: () => code.length === 4 };
  const ref = useElementTool({ id: "enter", desc: "Enter the code.", expect: expected, ...tool });
  return (
    <input
      ref={ref}
      aria-label="Code"
      value={code}
      onChange={(event) => setCode(event.target.value)}
    />
  );
}

const done = (executor) =>
  executor.describe().records.flatMap(({ id, fields }) => (fields.done ? id : []));

inBothModes((mount) => {
  test("each row of a call, and of its undo, runs on the latest render", async () => {
    const { executor } = mount(<Tasks />);
    const receipt = await executor.call("complete", { records: ["a", "b"] });
    expect(receipt).toMatchObject({ ok: true, outcome: "confirmed", rows: { ok: 2 } });
    expect(done(executor)).toEqual(["a", "b"]);
    expect((await executor.undo(receipt.undo)).rows).toEqual({ ok: 2, failed: [] });
    expect(done(executor)).toEqual([]);
  });

  test("a rejected outcome reports the page after its rollback", async () => {
    const save = (id) =>
      new Promise((resolve, reject) =>
        setTimeout(id === "b" ? reject : resolve, 20, new Error("No")),
      );
    const { executor } = mount(<Tasks save={save} />);
    const { rows, changed } = await executor.call("complete", { records: ["a", "b"] });
    expect(rows.failed).toMatchObject([{ id: "b", code: "OUTCOME_FAILED" }]);
    expect(changed.records.updated).toEqual([{ id: "a", fields: ["done"] }]);
  });

  test("a deletion can be undone after its row has unmounted", async () => {
    const { executor } = mount(<Tasks />);
    const { undo } = await executor.call("delete", { record: "b" });
    expect((await executor.undo(undo)).changed.records.added).toEqual([{ id: "b" }]);
  });

  test("an element tool can ask the person for the text that it fills in", async () => {
    const { executor } = mount(<Code tool={{ ask: ["text"] }} />);
    executor.onConfirm((request) => request.approve({ args: { text: "4711" } }));
    expect(executor.tools()[0].inputSchema.properties).toEqual({});
    const receipt = await executor.call("enter");
    expect([receipt.ok, document.querySelector("input").value]).toEqual([true, "4711"]);
    expect(JSON.stringify(receipt)).not.toContain("4711");
  });

  test("an element tool's handoff takes no text from the model, and leaves the control to the person", async () => {
    const { executor } = mount(<Code tool={{ handoff: "Type the code" }} />);
    executor.onConfirm((request) => request.decline(request.handoff));
    expect(executor.tools()[0].inputSchema.properties).toEqual({});
    expect((await executor.call("enter")).error.message).toContain("Type the code");
    expect(document.querySelector("input").value).toBe("");
  });
});
