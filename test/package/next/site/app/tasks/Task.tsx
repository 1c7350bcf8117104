"use client";

import { unstable_rethrow } from "next/navigation";
import { startTransition, useEffect, useOptimistic } from "react";
import { useAgentTool, useExecutor, useRecords } from "surehand/react";
import { finishTask } from "./actions";

export function Task({ id, done }: { id: string; done: boolean }) {
  const [shown, show] = useOptimistic(done);
  const tasks = useRecords([{ id, done: shown }], {
    type: "task",
    fields: (task) => ({ done: task.done }),
  });
  const declared = { desc: "Finish a task.", forRecords: tasks, sets: () => ({ done: true }) };

  useAgentTool({
    ...declared,
    id: "finish",
    run: () =>
      startTransition(async () => {
        show(true);
        // An error that is not caught goes to error.tsx.
        await (id.startsWith("crashes") ? finishTask(id) : finishTask(id).catch(unstable_rethrow));
      }),
  });

  useAgentTool({
    ...declared,
    id: "finish_and_wait",
    run() {
      const saved = finishTask(id);
      startTransition(async () => {
        show(true);
        await saved.catch(unstable_rethrow);
      });
      return saved;
    },
  });

  useAgentTool({ ...declared, id: "finish_plainly", run: () => finishTask(id) });

  const executor = useExecutor();
  useEffect(() => void Object.assign(window, { executor }), [executor]);
  return <h1>{shown ? "Done" : "Open"}</h1>;
}
