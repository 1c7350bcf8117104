import type { Executor, Receipt } from "surehand";
import type { Account } from "./useAccount.ts";

export interface Outcome {
  name: string;
  hint: string;
  call: (executor: Executor, account: Account) => Promise<Receipt>;
}

const amount = 20;

export const outcomes: Outcome[] = [
  {
    name: "Success",
    hint: "Straight through, verified at React's commit.",
    call: (it) => it.call("deposit", { amount }),
  },
  {
    name: "Slow success",
    hint: "The handler returns at once. The money lands later.",
    call: (it) => it.call("deposit_by_cheque", { amount }),
  },
  {
    name: "Invalid arguments",
    hint: "The amount is “plenty”.",
    call: (it) => it.call("deposit", { amount: "plenty" }),
  },
  {
    name: "Denied",
    hint: "The policy refuses $5,000.",
    call: (it) => it.call("deposit", { amount: 5_000 }),
  },
  { name: "Declined", hint: "Press Decline in the prompt.", call: (it) => it.call("withdraw_all") },
  {
    name: "Confirmation time-out",
    hint: "Leave the prompt alone for ten seconds.",
    call: (it) => it.call("withdraw_all"),
  },
  {
    name: "Hung run",
    hint: "The handler outlasts its three seconds.",
    call: (it) => it.call("deposit_by_fax", { amount }),
  },
  {
    name: "Failed expectation",
    hint: "The handler returns, and did nothing.",
    call: (it) => it.call("deposit_by_pigeon", { amount }),
  },
  {
    name: "Stale approval",
    hint: "The balance changes under the prompt. Press Approve.",
    call: withdrawDuringInterest,
  },
  {
    name: "Cancelled",
    hint: "A stop comes one second into the run.",
    call: (it) => it.call("deposit_by_wire", { amount }, { signal: AbortSignal.timeout(1_000) }),
  },
  {
    name: "Confirmed outcome",
    hint: "The bank accepts. Undo it under Recent actions.",
    call: (it) => it.call("deposit_by_card", { amount, bank: "accepts" }),
  },
  {
    name: "Rejected outcome",
    hint: "The balance grows, and then the bank says no.",
    call: (it) => it.call("deposit_by_card", { amount, bank: "rejects" }),
  },
  {
    name: "Late result",
    hint: "The bank answers after the call has given up.",
    call: (it) => it.call("deposit_by_card", { amount, bank: "dawdles" }),
  },
  {
    name: "Asked for a code",
    hint: "Type any four digits. The caller never sees them.",
    call: (it) => it.call("withdraw_with_code", { amount }),
  },
  {
    name: "Handoff",
    hint: "Only you may tick the box at the top of the page.",
    call: (it) => it.call("accept_terms"),
  },
];

function withdrawDuringInterest(executor: Executor, account: Account): Promise<Receipt> {
  const receipt = executor.call("withdraw_all");
  executor
    .calls()
    .at(-1)
    ?.actor.subscribe((state) => {
      if (state.matches({ confirm: { prompting: "waiting" } })) setTimeout(account.receiveInterest);
    });
  return receipt;
}
