import { doneTasks } from "@/lib/tasks";
import { Task } from "../Task";

export const dynamic = "force-dynamic";

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  return <Task id={id} done={doneTasks.has(id)} />;
}
