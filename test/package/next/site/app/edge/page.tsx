import { Counter } from "../Counter";

export const runtime = "edge";

export default function Page() {
  return <Counter />;
}
