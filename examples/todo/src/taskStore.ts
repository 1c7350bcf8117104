import { copy } from "./copy.ts";
import { parseTasks, TASKS_KEY, type TaskList } from "./storedTasks.ts";

export interface Stored {
  list: TaskList;
  /** Why changes are not being saved. */
  fault?: "unreadable" | "unwritable";
}

const SEEDS: TaskList = {
  version: 1,
  lastId: copy.seeds.length,
  tasks: copy.seeds.map((text, i) => ({
    id: `t${i + 1}`,
    text,
    done: i === 2,
    priority: i === 1 ? "high" : "normal",
  })),
};

const listeners = new Set<() => void>();
let stored = load(SEEDS);

// Without this, the next change here would overwrite what another tab has saved.
addEventListener("storage", ({ key }) => {
  if (key === TASKS_KEY || key === null) publish(load(stored.list));
});

/** The tasks, kept in `localStorage`. Data that cannot be read is overwritten only by `replace`. */
export const taskStore = {
  read: (): Stored => stored,
  subscribe: (listener: () => void): (() => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
  write: (list: TaskList): void =>
    publish(stored.fault === "unreadable" ? { ...stored, list } : save(list)),
  replace: (): void => publish(save(stored.list)),
};

function load(fallback: TaskList): Stored {
  try {
    const text = localStorage.getItem(TASKS_KEY);
    return { list: text === null ? fallback : parseTasks(text) };
  } catch (thrown) {
    console.error(`The tasks under "${TASKS_KEY}" cannot be read, and were left in place.`, thrown);
    return { list: fallback, fault: "unreadable" };
  }
}

function save(list: TaskList): Stored {
  try {
    localStorage.setItem(TASKS_KEY, JSON.stringify(list));
    return { list };
  } catch (thrown) {
    console.error(`The tasks could not be saved under "${TASKS_KEY}".`, thrown);
    return { list, fault: "unwritable" };
  }
}

function publish(next: Stored): void {
  stored = next;
  for (const listener of listeners) listener();
}
