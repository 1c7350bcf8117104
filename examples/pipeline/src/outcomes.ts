import type { Executor, Receipt } from "surehand";
import { copy } from "./copy.ts";
import type { Account } from "./useAccount.ts";

export interface Outcome {
  name: string;
  hint: string;
  call: (executor: Executor, account: Account) => Promise<Receipt>;
}

const amount = 20;
const savings = { record: "savings" };

const calls: Record<keyof typeof copy.cards, Outcome["call"]> = {
  success: (it) => it.call("deposit", { amount }),
  slow: (it) => it.call("deposit_by_cheque", { amount }),
  invalid: (it) => it.call("deposit", { amount: "plenty" }),
  denied: (it) => it.call("deposit", { amount: 5_000 }),
  declined: (it) => it.call("withdraw_all", savings),
  unanswered: (it) => it.call("withdraw_all", savings),
  hung: (it) => it.call("deposit_by_fax", { amount }),
  unmet: (it) => it.call("deposit_by_pigeon", { amount }),
  stale: withdrawDuringInterest,
  cancelled: (it) => it.call("deposit_by_wire", { amount }, { signal: AbortSignal.timeout(1_000) }),
  confirmed: (it) => it.call("deposit_by_card", { amount, bank: "accepts" }),
  rejected: (it) => it.call("deposit_by_card", { amount, bank: "rejects" }),
  late: (it) => it.call("deposit_by_card", { amount, bank: "dawdles" }),
  asked: (it) => it.call("withdraw_with_code", { amount }),
  handoff: (it) => it.call("accept_terms"),
};

export const outcomes: Outcome[] = Object.entries(copy.cards).map(([key, [name, hint]]) => ({
  name,
  hint,
  call: calls[key as keyof typeof calls],
}));

function withdrawDuringInterest(executor: Executor, account: Account): Promise<Receipt> {
  const receipt = executor.call("withdraw_all", savings);
  executor
    .calls()
    .at(-1)
    ?.actor.subscribe((state) => {
      if (state.matches({ confirm: { prompting: "waiting" } })) setTimeout(account.receiveInterest);
    });
  return receipt;
}
