import { type ReactElement, useSyncExternalStore } from "react";
import { copy } from "./copy.ts";
import { taskStore } from "./taskStore.ts";

export function StorageNotice(): ReactElement | null {
  const { fault } = useSyncExternalStore(taskStore.subscribe, taskStore.read);
  if (!fault) return null;
  return (
    <div className="notice" role="alert">
      <p>{copy.storage[fault]}</p>
      {fault === "unreadable" && (
        <button type="button" onClick={taskStore.replace}>
          {copy.storage.replace}
        </button>
      )}
    </div>
  );
}
