import { useState } from "react";
import {
  useAgentState,
  useAgentTool,
  useElementTool,
  useFlow,
  useFormTool,
  useRecords,
} from "surehand/react";
import { expect, onTestFinished } from "vitest";
import { mountLive } from "../mountLive.tsx";
import { openServer } from "./server.ts";

// A task list with every kind of action. None declares an `outcome`.

const finished = () => ({ done: true });

function Row({ task, setDone }) {
  const ref = useElementTool({
    id: "element",
    desc: "Tick a task.",
    record: task.id,
    action: "check",
    sets: ({ checked }) => ({ done: checked }),
  });
  const onChange = ({ target }) => void setDone(task.id, target.checked);
  return (
    <input
      ref={ref}
      type="checkbox"
      aria-label={task.title}
      checked={task.done}
      onChange={onChange}
    />
  );
}

function Form({ id, setDone, ...declared }) {
  const ref = useFormTool({ id, desc: "Edit the first task.", ...declared });
  function submit(event) {
    event.preventDefault();
    void setDone("1", new FormData(event.target).has("done"));
  }
  return (
    <form ref={ref} onSubmit={submit}>
      <input type="checkbox" name="done" />
      <button>Save</button>
    </form>
  );
}

function Menu({ setDone }) {
  const [isOpen, setOpen] = useState(false);
  useAgentState("isMenuOpen", isOpen);
  const opener = useElementTool({ id: "open_menu", desc: "Open the menu." });
  const item = useElementTool({ id: "choose_finish", desc: "Finish the first task." });
  useFlow({
    id: "flow",
    desc: "Finish the first task through its menu.",
    record: "1",
    sets: finished,
    steps: [{ action: "open_menu" }, { action: "choose_finish" }],
  });
  return (
    <>
      <button ref={opener} onClick={() => setOpen(true)}>
        Menu
      </button>
      <button ref={item} hidden={!isOpen} onClick={() => void setDone("1", true)}>
        Finish
      </button>
    </>
  );
}

function Tasks({ useTasks }) {
  const { tasks, setDone } = useTasks();
  const records = useRecords(tasks, { type: "task", fields: ({ done }) => ({ done }) });
  const declared = { desc: "Finish a task.", forRecords: records };
  const run = ({ record }) => void setDone(record, true);
  const undo = { run: ({ args, revert }) => void setDone(args.record, revert.done) };
  useAgentTool({ ...declared, id: "finish", sets: finished, run, undo });
  useAgentTool({ ...declared, id: "finish_many", many: true, sets: finished, run, undo });
  useAgentTool({ ...declared, id: "unchecked", run });
  useAgentTool({
    ...declared,
    id: "awaited",
    sets: finished,
    async run({ record }) {
      await setDone(record, true);
    },
  });
  if (!tasks) return null;
  return (
    <>
      {tasks.map((task) => (
        <Row key={task.id} task={task} setDone={setDone} />
      ))}
      <Form id="form" setDone={setDone} record="1" sets={finished} />
      <Form id="unchecked_form" setDone={setDone} />
      <Menu setDone={setDone} />
    </>
  );
}

/** Each of these calls finishes the first task. */
const CALLS = {
  "a function": ["finish", { record: "1" }],
  "a function with no check": ["unchecked", { record: "1" }],
  "a function that waits": ["awaited", { record: "1" }],
  "an element": ["element", { record: "1", checked: true }],
  "a form": ["form", { record: "1", done: true }],
  "a form with no check": ["unchecked_form", { done: true }],
  "a flow": ["flow", { record: "1" }],
};

export const PATIENCE = { timeout: 5_000, interval: 10 };

/** `client` is given the URL of the server at `origin`, and the server itself. */
export async function openApp(
  client,
  plan,
  { origin = "the page's origin", beside, ...options } = {},
) {
  const server = await openServer(plan);
  const { useTasks, wrap = (ui) => ui } = client(server.urls[origin], server);
  const ui = (
    <>
      <Tasks useTasks={useTasks} />
      {beside?.(server)}
    </>
  );
  const executor = mountLive(wrap(ui), options);
  onTestFinished(() => executor.dispose());
  const shown = () => executor.describe().records;
  await expect.poll(shown, PATIENCE).toHaveLength(3);
  return {
    server,
    executor,
    finish: (kind = "a function") => executor.call(...CALLS[kind]),
    /** The late result of the call that gave this receipt. */
    lateOf: (receipt) => executor.calls().find((call) => call.receipt === receipt).late,
    /** The ids of the tasks that the page shows as done. */
    done: () => shown().flatMap(({ id, fields }) => (fields.done ? [id] : [])),
  };
}
