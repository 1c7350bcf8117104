import { Dialog } from "radix-ui";
import { useEffect, useRef, useState } from "react";

export const FULL = { position: "fixed", inset: 0 };
const BOX = {
  position: "fixed",
  inset: "auto 40px 60px auto",
  width: 300,
  padding: 24,
  background: "white",
};

export function RadixModal({ children, ref, ...props }) {
  return (
    <Dialog.Root defaultOpen {...props}>
      <Dialog.Portal>
        <Dialog.Overlay style={{ ...FULL, background: "#0006" }} />
        <Dialog.Content ref={ref} id="modal" style={BOX} aria-describedby={undefined}>
          <Dialog.Title>Settings</Dialog.Title>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** Unmounts when it is closed, as the Radix one does. */
function NativeModal({ children, ref }) {
  const anchor = useRef(null);
  const [open, setOpen] = useState(true);
  useEffect(() => anchor.current.closest("dialog").showModal(), []);
  return (
    open && (
      <dialog ref={ref} id="modal" aria-label="Settings" style={BOX} onClose={() => setOpen(false)}>
        <h2 ref={anchor}>Settings</h2>
        {children}
      </dialog>
    )
  );
}

function AriaModal({ children, ref }) {
  return (
    <div ref={ref} id="modal" aria-modal aria-label="Settings" style={BOX}>
      {children}
    </div>
  );
}

type Modal = [name: string, component: (props) => unknown, tag: string];

export const TRAPPING: Modal[] = [
  ["a Radix dialog", RadixModal, "div"],
  ["a native dialog", NativeModal, "dialog"],
];
export const MODALS: Modal[] = [...TRAPPING, ["an aria-modal element", AriaModal, "div"]];
