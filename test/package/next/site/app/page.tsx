import { Devtools } from "surehand/devtools";
import { ConfirmPrompt } from "surehand/react";
import { Counter } from "./Counter";

// A server component: the entries' own "use client" is what lets it render these.
export default function Page() {
  return (
    <>
      <Counter />
      <ConfirmPrompt />
      <Devtools defaultOpen defaultTab="recent" />
    </>
  );
}
