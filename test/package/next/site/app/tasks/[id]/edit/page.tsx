import { finishTask } from "../../actions";
import { Forms } from "./Forms";

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  async function save() {
    "use server";
    await finishTask(id);
  }
  return <Forms id={id} save={save} />;
}
