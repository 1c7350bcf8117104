import { type ReactElement, useState } from "react";
import type { Receipt } from "surehand";
import { useExecutor } from "surehand/react";
import { copy } from "./copy.ts";
import { type Outcome, outcomes } from "./outcomes.ts";
import { Terms } from "./Terms.tsx";
import { type Account, useAccount } from "./useAccount.ts";

export function App(): ReactElement {
  const account = useAccount();
  return (
    <main>
      <h1>{copy.title}</h1>
      <p>
        {copy.beforeBalance}
        <output>${account.balance}</output>
        {copy.afterBalance}
      </p>
      <Terms />
      <ul className="outcomes">
        {outcomes.map((outcome) => (
          <OutcomeCard key={outcome.name} outcome={outcome} account={account} />
        ))}
      </ul>
    </main>
  );
}

function OutcomeCard({ outcome, account }: { outcome: Outcome; account: Account }): ReactElement {
  const executor = useExecutor();
  const [receipt, setReceipt] = useState<Receipt>();

  async function call(): Promise<void> {
    setReceipt(undefined);
    setReceipt(await outcome.call(executor, account));
  }

  return (
    <li aria-label={outcome.name}>
      <button type="button" onClick={() => void call()}>
        {outcome.name}
      </button>
      <output data-ok={receipt?.ok}>{receipt && (receipt.ok ? "ok" : receipt.error.code)}</output>
      <p>{outcome.hint}</p>
    </li>
  );
}
