import { type FormEvent, type ReactElement, useState } from "react";
import type { RecordHandle } from "surehand";
import { useElementTool } from "surehand/react";
import * as z from "zod";
import { copy } from "./copy.ts";
import { PRIORITIES, type Task } from "./storedTasks.ts";
import { MAX_TEXT, type Tasks } from "./useTasks.ts";

interface AddFormProps {
  records: RecordHandle<Task, Pick<Task, "text" | "priority">>;
  onAdd: Tasks["add"];
}

export function AddForm({ records, onAdd }: AddFormProps): ReactElement {
  const [text, setText] = useState("");

  // With `run`, adding is one call instead of a fill and a submit, and spares the person's draft.
  const form = useElementTool({
    id: "add_task",
    desc: copy.tools.add,
    params: z.object({
      text: z.string().trim().min(1).max(MAX_TEXT),
      priority: z.enum(PRIORITIES).optional(),
    }),
    creates: records,
    sets: ({ text, priority }) => ({ text, priority }),
    run: (args) => ({ id: onAdd(args.text, args.priority) }),
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (text.trim()) onAdd(text.trim());
    setText("");
  }

  return (
    <form ref={form} className="add" aria-label={copy.add} onSubmit={submit}>
      <input
        aria-label={copy.newTask}
        placeholder={copy.placeholder}
        maxLength={MAX_TEXT}
        required
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <button className="primary">{copy.add}</button>
    </form>
  );
}
