import { Offers } from "./Offers";

export default function Page() {
  return <Offers id="browse" />;
}
