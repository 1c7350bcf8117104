"use server";

import { revalidatePath } from "next/cache";
import { redirect } from "next/navigation";
import { doneTasks } from "@/lib/tasks";

/** The start of a task's id says how the server answers. */
export async function finishTask(id: string): Promise<{ error: string } | undefined> {
  if (/^(throws|crashes)/.test(id)) throw new Error("The task is locked");
  if (id.startsWith("returns")) return { error: "The task is locked" };
  if (id.startsWith("signs-out")) redirect("/tasks/saved?error=session");
  if (id.startsWith("skips-slowly")) redirect("/tasks/slow");
  doneTasks.add(id);
  revalidatePath(`/tasks/${id}`);
  if (id.startsWith("redirects-away")) redirect("/tasks/saved");
  if (id.startsWith("redirects-to-the-row")) redirect(`/tasks/${id}/shown`);
  return undefined;
}
