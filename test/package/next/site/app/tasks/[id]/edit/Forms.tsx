"use client";

import { useEffect } from "react";
import { useAgentTool, useExecutor, useFormTool, useRecords } from "surehand/react";

export function Forms({ id, save }: { id: string; save: () => Promise<void> }) {
  const desc = "Save the task.";
  const plain = useFormTool({ id: "form", desc });
  const checked = useFormTool({
    id: "checked_form",
    desc,
    expect: { desc: "It is done", check: ({ record }) => record(id, "task")?.done === true },
  });
  useAgentTool({ id: "function", desc, run: () => save() });
  const notes = useRecords<{ id: string }>([], { type: "note", fields: () => ({}) });
  // That is the type of an action that always redirects.
  const create = save as () => Promise<never>;
  useAgentTool({ id: "creating_function", desc, creates: notes, run: () => create() });

  const executor = useExecutor();
  useEffect(() => void Object.assign(window, { executor }), [executor]);
  return [plain, checked].map((ref, index) => (
    <form key={index} ref={ref} action={save}>
      <input name="title" />
      <button>Save</button>
    </form>
  ));
}
