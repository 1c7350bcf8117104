import { type FormEvent, type ReactElement, useState } from "react";
import { useElementTool } from "surehand/react";
import * as z from "zod";
import { copy } from "./copy.ts";
import { PRIORITIES } from "./storedTasks.ts";
import { MAX_TEXT, type Tasks } from "./useTasks.ts";

export function AddForm({ onAdd }: { onAdd: Tasks["add"] }): ReactElement {
  const [text, setText] = useState("");

  // With `run`, adding is one call instead of a fill and a submit, and spares the person's draft.
  const form = useElementTool({
    id: "add_task",
    desc: copy.tools.add,
    params: z.object({
      text: z.string().trim().min(1).max(MAX_TEXT),
      priority: z.enum(PRIORITIES).optional(),
    }),
    run: (args) => ({ id: onAdd(args.text, args.priority) }),
    expect: { desc: copy.tools.added, check: ({ data, record }) => record(data.id) !== undefined },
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
