import { useRef, useState } from "react";
import { copy } from "./copy.ts";

export const PRIORITIES = ["low", "normal", "high"] as const;
export const MAX_TEXT = 200;

export type Priority = (typeof PRIORITIES)[number];

export interface Task {
  id: string;
  text: string;
  done: boolean;
  priority: Priority;
}

export interface Tasks {
  tasks: Task[];
  add: (text: string, priority?: Priority) => string;
  change: (id: string, fields: Partial<Task>) => void;
  remove: (id: string) => void;
  completeOpen: () => number;
}

const SEEDS = copy.seeds.map((text, i): Task => ({
  id: `t${i + 1}`,
  text,
  done: i === 2,
  priority: i === 1 ? "high" : "normal",
}));

/** The app's own state. It knows nothing of agents. */
export function useTasks(): Tasks {
  const [tasks, setTasks] = useState(SEEDS);
  const lastId = useRef(SEEDS.length);

  return {
    tasks,
    add(text, priority = "normal") {
      const id = `t${++lastId.current}`;
      setTasks((all) => [...all, { id, text, done: false, priority }]);
      return id;
    },
    change: (id, fields) =>
      setTasks((all) => all.map((it) => (it.id === id ? { ...it, ...fields } : it))),
    remove: (id) => setTasks((all) => all.filter((task) => task.id !== id)),
    completeOpen() {
      setTasks((all) => all.map((task) => ({ ...task, done: true })));
      return tasks.filter((task) => !task.done).length;
    },
  };
}
