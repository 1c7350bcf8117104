import { type FormEvent, type ReactElement, useLayoutEffect, useRef, useState } from "react";
import { useElementTool, useScope } from "surehand/react";
import { copy } from "./copy.ts";
import { MAX_TEXT } from "./useTasks.ts";

interface EditDialogProps {
  id: string;
  text: string;
  onSave: (text: string) => void;
  onClose: () => void;
}

/** Its three actions exist only while it is open, and those behind it are unavailable meanwhile. */
export function EditDialog({ id, text, onSave, onClose }: EditDialogProps): ReactElement {
  const [draft, setDraft] = useState(text);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const scope = useScope({ id: "editor", label: copy.editTask });
  const field = useElementTool({
    id: "fill_editor",
    desc: copy.tools.fillEditor,
    expect: { desc: copy.tools.filled, check: ({ args }) => draft === args.text },
  });
  // These checks outlast the dialog, so they read the ref and the record, and not its props.
  const isClosed = (): boolean => !dialog.current?.open;
  const saveButton = useElementTool({
    id: "save_editor",
    desc: copy.tools.saveEditor,
    expect: {
      desc: copy.tools.editorSaved,
      check: ({ record }) => isClosed() && record(id)?.text === draft.trim(),
    },
  });
  const cancelButton = useElementTool({
    id: "cancel_editor",
    desc: copy.tools.cancelEditor,
    expect: { desc: copy.tools.editorClosed, check: isClosed },
  });

  function close(): void {
    // Closing it before it unmounts is what gives the focus back.
    dialog.current?.close();
    onClose();
  }

  function save(event: FormEvent): void {
    event.preventDefault();
    onSave(draft.trim());
    close();
  }

  return (
    <dialog ref={dialog} aria-label={copy.editTask} onCancel={close}>
      <form ref={scope} onSubmit={save}>
        <h2>{copy.editTask}</h2>
        <input
          ref={field}
          aria-label={copy.text}
          maxLength={MAX_TEXT}
          required
          pattern=".*\S.*"
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        <div>
          <button ref={cancelButton} type="button" onClick={close}>
            {copy.cancel}
          </button>
          <button ref={saveButton} className="primary">
            {copy.save}
          </button>
        </div>
      </form>
    </dialog>
  );
}
