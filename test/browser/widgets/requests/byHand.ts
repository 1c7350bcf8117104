import { useEffect, useState } from "react";
import { json, send } from "./server.ts";

export const withDone = (tasks, id, done) =>
  tasks.map((task) => (task.id === id ? { ...task, done } : task));

export const patch = (url, id, done) =>
  json(send("PATCH", `${url}/tasks/${id}?token=abc`, { done }));

/** A client with no library: it shows the change, calls `save`, and takes it back if that rejects. */
export const byHand = (save) => (url) => ({
  useTasks() {
    const [tasks, setTasks] = useState();
    useEffect(() => {
      const stop = new AbortController();
      json(fetch(`${url}/tasks`, { signal: stop.signal })).then(setTasks, () => {});
      return () => stop.abort();
    }, []);
    async function setDone(id, done) {
      setTasks((all) => withDone(all, id, done));
      try {
        await save(url, id, done);
      } catch {
        setTasks((all) => withDone(all, id, !done));
      }
    }
    return { tasks, setDone };
  },
});
