import { type ReactNode, useRef } from "react";
import {
  AddUndoableMutationContext,
  type UndoableMutation,
  useAddUndoableMutation,
  useNotify,
  useRefresh,
} from "react-admin";

/**
 * react-admin shows one undo bar after another, so twenty saves would take twenty times as long as
 * one. Saves made in here within half a second of each other share a bar.
 */
export function SharedUndoBar({ children }: { children: ReactNode }): ReactNode {
  const [addToQueue, notify, refresh] = [useAddUndoableMutation(), useNotify(), useRefresh()];
  const waiting = useRef<UndoableMutation[]>([]);

  function showBar(saves: UndoableMutation[]): void {
    addToQueue((answer: { isUndo: boolean }) => {
      for (const save of saves) save(answer);
      // One `useUpdate` hook can roll back only its latest save.
      if (answer.isUndo) refresh();
    });
    notify("ra.notification.updated", {
      undoable: true,
      autoHideDuration: 5_000,
      messageArgs: { smart_count: saves.length },
    });
  }
  function add(save: UndoableMutation): void {
    const saves = waiting.current;
    saves.push(save);
    setTimeout(() => saves.at(-1) === save && showBar(saves.splice(0)), 500);
  }
  return <AddUndoableMutationContext value={add}>{children}</AddUndoableMutationContext>;
}
