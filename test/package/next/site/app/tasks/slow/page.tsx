import { slowQuery } from "../../shop/slowQuery";

// This takes longer than the layout's `timeouts.expect`.
export default async function Page() {
  await slowQuery();
  await slowQuery();
  return <h1>Slow</h1>;
}
