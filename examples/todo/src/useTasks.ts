import { useSyncExternalStore } from "react";
import type { Task } from "./storedTasks.ts";
import { taskStore } from "./taskStore.ts";

export const MAX_TEXT = 200;

export interface Tasks {
  tasks: Task[];
  add: (text: string, priority?: Task["priority"]) => string;
  change: (id: string, fields: Partial<Task>) => void;
  remove: (id: string) => void;
  completeOpen: () => number;
}

function update(edit: (tasks: Task[]) => Task[]): void {
  const { list } = taskStore.read();
  taskStore.write({ ...list, tasks: edit(list.tasks) });
}

/** The app's own state. It knows nothing of agents. */
export function useTasks(): Tasks {
  const { tasks } = useSyncExternalStore(taskStore.subscribe, taskStore.read).list;

  return {
    tasks,
    add(text, priority = "normal") {
      const { list } = taskStore.read();
      const lastId = list.lastId + 1;
      const task = { id: `t${lastId}`, text, done: false, priority };
      taskStore.write({ ...list, lastId, tasks: [...list.tasks, task] });
      return task.id;
    },
    change: (id, fields) =>
      update((all) => all.map((it) => (it.id === id ? { ...it, ...fields } : it))),
    remove: (id) => update((all) => all.filter((task) => task.id !== id)),
    completeOpen() {
      update((all) => all.map((task) => ({ ...task, done: true })));
      return tasks.filter((task) => !task.done).length;
    },
  };
}
