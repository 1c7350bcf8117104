import { Dialog } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { copy } from "../copy.ts";
import "./overlays.css";

interface FormDialogProps {
  title: string;
  description: string;
  submit: string;
  onSubmit: (form: FormData) => void;
  onCloseAutoFocus?: (event: Event) => void;
  children: ReactNode;
}

/** The content of a `Dialog.Root`. */
export function FormDialog(props: FormDialogProps): ReactElement {
  return (
    <Dialog.Portal>
      <Dialog.Overlay className="overlay" />
      <Dialog.Content className="dialog" onCloseAutoFocus={props.onCloseAutoFocus}>
        <Dialog.Title>{props.title}</Dialog.Title>
        <Dialog.Description>{props.description}</Dialog.Description>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            props.onSubmit(new FormData(event.currentTarget));
          }}
        >
          {props.children}
          <div className="buttons">
            <Dialog.Close>{copy.cancel}</Dialog.Close>
            <button className="primary">{props.submit}</button>
          </div>
        </form>
      </Dialog.Content>
    </Dialog.Portal>
  );
}
