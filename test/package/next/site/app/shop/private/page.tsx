import { redirect } from "next/navigation";
import { slowQuery } from "../slowQuery";

export default async function Page() {
  await slowQuery();
  redirect("/shop/login");
}
