import * as z from "zod";

export const TASKS_KEY = "surehand-todo:tasks";
export const PRIORITIES = ["low", "normal", "high"] as const;

const task = z.object({
  id: z.string(),
  text: z.string(),
  done: z.boolean(),
  priority: z.enum(PRIORITIES),
});

const list = z.object({
  version: z.literal(1),
  /** Ids are never used again, because the stored conversation may still speak of a deleted task. */
  lastId: z.int().nonnegative(),
  tasks: z
    .array(task)
    .refine(
      (tasks) => new Set(tasks.map(({ id }) => id)).size === tasks.length,
      "An id is repeated",
    ),
});

export type Task = z.infer<typeof task>;
export type TaskList = z.infer<typeof list>;

/** Throws, naming the cause, unless the text is a list in a format that this version knows. */
export function parseTasks(text: string): TaskList {
  const { data, error } = list.safeParse(JSON.parse(text));
  if (error) throw new Error(z.prettifyError(error));
  return data;
}
