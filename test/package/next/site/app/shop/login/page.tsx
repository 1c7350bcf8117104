import { Offers } from "../Offers";

export default function Page() {
  return <Offers id="sign_in" />;
}
