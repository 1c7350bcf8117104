import { Assistant } from "surehand/assistant";
import { ConfirmPrompt } from "surehand/react";
import { Counter } from "../Counter";

export const runtime = "edge";

export default function Page() {
  return (
    <>
      <Counter />
      <ConfirmPrompt />
      <Assistant api="/edge/chat" defaultOpen />
    </>
  );
}
