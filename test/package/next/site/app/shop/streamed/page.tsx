import { Offers } from "../Offers";
import { slowQuery } from "../slowQuery";

export default async function Page() {
  await slowQuery();
  return <Offers id="export" />;
}
