import { connection } from "next/server";

export async function slowQuery() {
  await connection();
  await new Promise((resolve) => setTimeout(resolve, 700));
}
