import { type ReactElement, useState } from "react";
import {
  useAgentState,
  useAgentTool,
  useFlow,
  useGuide,
  useRecords,
  useScope,
} from "surehand/react";
import * as z from "zod";
import { AddForm } from "./AddForm.tsx";
import { copy } from "./copy.ts";
import { EditDialog } from "./EditDialog.tsx";
import { StorageNotice } from "./StorageNotice.tsx";
import { TaskRow } from "./TaskRow.tsx";
import { type Filter, Toolbar } from "./Toolbar.tsx";
import { MAX_TEXT, useTasks } from "./useTasks.ts";

export function App(): ReactElement {
  const { tasks, add, change, remove, completeOpen } = useTasks();
  const [filter, setFilter] = useState<Filter>("all");
  const [search, setSearch] = useState("");
  const [editingId, setEditingId] = useState<string>();
  const listScope = useScope({ id: "tasks", label: copy.tasks });

  // Every task, not only those on show: a filter must not pass for a deletion.
  const records = useRecords(tasks, {
    label: (task) => task.text,
    fields: ({ text, done, priority }) => ({ text, status: done ? "completed" : "open", priority }),
  });
  useAgentState("filter", filter);
  useAgentState("search", search);
  useGuide();

  // The page has no button for this, so it is a function tool.
  useAgentTool({
    id: "complete_open_tasks",
    desc: copy.tools.completeOpen,
    available: () => tasks.some((task) => !task.done) || copy.tools.nothingOpen,
    run: () => ({ completed: completeOpen() }),
    expect: { desc: copy.tools.noneRemainsOpen, check: () => tasks.every((task) => task.done) },
  });

  const shown = tasks.filter(
    ({ done, text }) =>
      (filter === "all" || done === (filter === "completed")) &&
      text.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const isOutOfSight = ({ record }: { record: string }): boolean =>
    !shown.some(({ id }) => id === record);

  useFlow({
    id: "rename_task",
    desc: copy.tools.rename,
    forRecords: records,
    params: z.object({ text: z.string().trim().min(1).max(MAX_TEXT) }),
    steps: [
      { action: "show_all", when: (args) => isOutOfSight(args) && filter !== "all" },
      { action: "search_tasks", args: { text: "" }, when: isOutOfSight },
      { action: "open_editor", args: ({ record }) => ({ record }) },
      { action: "fill_editor", args: ({ text }) => ({ text }) },
      { action: "save_editor" },
    ],
    sets: ({ text }) => ({ text }),
  });

  const editing = tasks.find(({ id }) => id === editingId);
  return (
    <main>
      <header>
        <h1>{copy.title}</h1>
        <a href={`?lang=${copy.otherLanguage.code}`} lang={copy.otherLanguage.code}>
          {copy.otherLanguage.name}
        </a>
        <p>{copy.tagline}</p>
      </header>
      <StorageNotice />
      <AddForm records={records} onAdd={add} />
      <section ref={listScope} aria-label={copy.tasks}>
        <Toolbar filter={filter} onFilter={setFilter} search={search} onSearch={setSearch} />
        <ul>
          {/* Filtered rows are hidden, not unmounted, so their actions say why they are unavailable. */}
          {tasks.map((task) => (
            <TaskRow
              key={task.id}
              task={task}
              hidden={!shown.includes(task)}
              isEditing={task.id === editingId}
              onChange={(fields) => change(task.id, fields)}
              onEdit={() => setEditingId(task.id)}
              onRemove={() => remove(task.id)}
            />
          ))}
        </ul>
        {shown.length === 0 && <p className="empty">{copy.empty}</p>}
        <footer>{copy.remaining(tasks.filter((task) => !task.done).length)}</footer>
      </section>
      {editing && (
        <EditDialog
          id={editing.id}
          text={editing.text}
          onSave={(text) => change(editing.id, { text })}
          onClose={() => setEditingId(undefined)}
        />
      )}
    </main>
  );
}
