"use client";

import { Suspense, use, useEffect, useState } from "react";
import { createExecutor } from "surehand";
import { AgentProvider } from "surehand/react";

const never = new Promise<null>(() => {});

function Content({ suspends }: { suspends: boolean }) {
  return suspends ? use(never) : null;
}

export default function Page() {
  const [executor] = useState(() => createExecutor());
  const [fate, setFate] = useState("shown");
  useEffect(() => {
    Object.assign(window, { executor });
    return executor.register({ id: "wipe", desc: "Wipe.", run() {} });
  }, [executor]);

  return (
    <>
      <button onClick={() => setFate("suspended")}>Suspend</button>
      <button onClick={() => setFate("removed")}>Remove</button>
      {fate !== "removed" && (
        <Suspense fallback={<p>Loading</p>}>
          <AgentProvider executor={executor} policy={() => "allow"}>
            <Content suspends={fate === "suspended"} />
          </AgentProvider>
        </Suspense>
      )}
    </>
  );
}
