import type { ReactElement } from "react";
import { useElementTool } from "surehand/react";
import { copy } from "./copy.ts";
import { PRIORITIES, type Task } from "./storedTasks.ts";

interface TaskRowProps {
  task: Task;
  hidden: boolean;
  isEditing: boolean;
  onChange: (fields: Partial<Task>) => void;
  onEdit: () => void;
  onRemove: () => void;
}

/** Every row declares the same four ids, and the agent sees four tools with a `record` argument. */
export function TaskRow({
  task,
  hidden,
  isEditing,
  onChange,
  onEdit,
  onRemove,
}: TaskRowProps): ReactElement {
  const { id, text, done, priority } = task;

  const checkbox = useElementTool({
    id: "toggle_task",
    record: id,
    desc: copy.tools.toggle,
    sets: () => ({ status: done ? "open" : "completed" }),
  });
  const editButton = useElementTool({
    id: "open_editor",
    record: id,
    desc: copy.tools.openEditor,
    expect: { desc: copy.tools.editorOpen, check: () => isEditing },
  });
  const prioritySelect = useElementTool({
    id: "set_priority",
    record: id,
    desc: copy.tools.prioritise,
    sets: ({ value }) => ({ priority: value }),
  });
  const deleteButton = useElementTool({
    id: "delete_task",
    record: id,
    desc: copy.tools.remove,
    kind: "danger",
    summary: () => copy.tools.removeSummary(text),
    deletes: true,
  });

  return (
    <li data-done={done} hidden={hidden}>
      <label>
        <input
          ref={checkbox}
          type="checkbox"
          checked={done}
          onChange={() => onChange({ done: !done })}
        />
        <span>{text}</span>
      </label>
      <select
        ref={prioritySelect}
        aria-label={copy.priorityOf(text)}
        data-priority={priority}
        value={priority}
        onChange={(event) => onChange({ priority: event.target.value as Task["priority"] })}
      >
        {PRIORITIES.map((name) => (
          <option key={name} value={name}>
            {copy.priorities[name]}
          </option>
        ))}
      </select>
      <button
        ref={editButton}
        type="button"
        className="icon"
        aria-label={copy.edit(text)}
        onClick={onEdit}
      >
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d="M3 13l.6-3L11 2.6 13.4 5 6 12.4z" />
        </svg>
      </button>
      <button
        ref={deleteButton}
        type="button"
        className="icon"
        aria-label={copy.remove(text)}
        onClick={onRemove}
      >
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d="M4 4l8 8M12 4l-8 8" />
        </svg>
      </button>
    </li>
  );
}
