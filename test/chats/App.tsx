import { useState } from "react";
import { useAgentTool, useRecords } from "surehand/react";
import { z } from "zod";

/** A task list. `app.ran` lists each run, and `app.gate` and `app.save` are the test's to replace. */
export function App({ app }) {
  const [tasks, setTasks] = useState(app.tasks);
  const [isEditing, setEditing] = useState(false);
  const records = useRecords(tasks, { type: "task", fields: ({ text }) => ({ text }) });

  function add(text) {
    app.ran.push(`add ${text}`);
    setTasks((all) => [...all, { id: `t${all.length + 1}`, text }]);
  }

  const params = z.strictObject({ text: z.string() });
  useAgentTool({ id: "add_task", desc: "Add a task.", params, run: ({ text }) => add(text) });
  useAgentTool({
    id: "save_task",
    desc: "Add a task, and save it on the server.",
    params,
    run: ({ text }) => {
      add(text);
      void fetch("/api/tasks", { method: "POST" });
    },
  });
  useAgentTool({
    id: "import_task",
    desc: "Import a task, which takes a while.",
    run: async () => {
      app.ran.push("import");
      await app.gate;
      add("Imported");
    },
  });
  useAgentTool({
    id: "delete_task",
    desc: "Delete a task.",
    kind: "danger",
    forRecords: records,
    deletes: true,
    run: ({ record }) => {
      app.ran.push(`delete ${record}`);
      setTasks((all) => all.filter(({ id }) => id !== record));
    },
  });
  useAgentTool({
    id: "clear_tasks",
    desc: "Delete all tasks. It has a bug, and does nothing.",
    expect: { desc: "No task is left", check: () => tasks.length === 0 },
    run: () => {},
  });
  useAgentTool({
    id: "pin_task",
    desc: "Pin a task.",
    kind: "read",
    params: z.object({ id: z.enum(tasks.map(({ id }) => id)) }),
    run: ({ id }) => id,
  });
  useAgentTool({ id: "open_editor", desc: "Open the editor.", run: () => setEditing(true) });

  return isEditing && <Editor close={() => setEditing(false)} />;
}

function Editor({ close }) {
  useAgentTool({ id: "close_editor", desc: "Close the editor.", run: close });
  useAgentTool({ id: "count_words", desc: "Count the words.", kind: "read", run: () => 0 });
  return <p>Editor</p>;
}
