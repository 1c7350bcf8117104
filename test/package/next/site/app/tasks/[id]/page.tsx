import { doneTasks } from "@/lib/tasks";
import { slowQuery } from "../../shop/slowQuery";
import { Task } from "../Task";

export const dynamic = "force-dynamic";

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  // This takes longer than the layout's `timeouts.expect`.
  if (id.includes("slowly") && doneTasks.has(id)) await slowQuery().then(slowQuery);
  return <Task id={id} done={doneTasks.has(id)} />;
}
