import { useState } from "react";
import type { Policy } from "surehand";
import { useAgentTool, useRecords } from "surehand/react";
import * as z from "zod";
import { copy } from "./copy.ts";

export interface Account {
  balance: number;
  /** Someone else changes the account, as a second tab or a webhook would. */
  receiveInterest: () => void;
}

export const policy: Policy = ({ args }) =>
  Number(args.amount) > 1_000 ? { deny: "amounts over $1,000 need a manager" } : "allow";

const params = z.object({ amount: z.number().positive() });

const sleep = (milliseconds: number, signal?: AbortSignal): Promise<void> =>
  new Promise((resolve, reject) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", () => reject(signal.reason));
  });

/** One account, and several ways to pay into it: good, slow and broken. */
export function useAccount(): Account {
  const [balance, setBalance] = useState(100);
  const accounts = useRecords([{ id: "savings", balance }], {
    type: "account",
    fields: (it) => ({ balance: it.balance }),
  });

  const credit = (amount: number): void => setBalance((current) => current + amount);
  function useDeposit(
    id: string,
    desc: string,
    pay: (amount: number, signal: AbortSignal) => unknown,
  ): void {
    useAgentTool({
      id,
      desc,
      params,
      async run({ amount }, { signal }) {
        await pay(amount, signal);
        return { promised: balance + amount };
      },
      expect: {
        desc: "The balance has grown by the amount",
        check: ({ data }) => balance >= data.promised || `it is $${balance}, not $${data.promised}`,
      },
    });
  }

  useDeposit("deposit", "Pay money in.", credit);
  useDeposit("deposit_by_cheque", "Pay in a cheque, which clears later.", (amount) =>
    setTimeout(credit, 1_500, amount),
  );
  useDeposit("deposit_by_wire", "Pay in by a slow wire.", (amount, signal) =>
    sleep(2_500, signal).then(() => credit(amount)),
  );
  useDeposit("deposit_by_fax", "Pay in through a line that hangs.", () => sleep(6_000));
  useDeposit("deposit_by_pigeon", "Pay in through a handler that does nothing.", () => {});

  useAgentTool({
    id: "deposit_by_card",
    desc: copy.tools.card,
    params: params.extend({ bank: z.enum(["accepts", "rejects", "dawdles"]) }),
    run({ amount }) {
      credit(amount);
      return { promised: balance + amount };
    },
    expect: {
      desc: "The balance has grown by the amount",
      check: ({ data }) => balance >= data.promised,
    },
    async outcome({ args: { amount, bank } }) {
      await sleep(bank === "dawdles" ? 5_000 : 1_500);
      if (bank !== "rejects") return;
      credit(-amount);
      throw new Error("The card has expired");
    },
    undo: { run: ({ args }) => credit(-args.amount) },
  });
  useAgentTool({
    id: "withdraw_with_code",
    desc: copy.tools.withdraw,
    params: params.extend({ code: z.string().regex(/^\d{4}$/, copy.tools.fourDigits) }),
    ask: ["code"],
    run({ amount }) {
      credit(-amount);
      return { promised: balance - amount };
    },
    expect: {
      desc: "The balance has fallen by the amount",
      check: ({ data }) => balance <= data.promised,
    },
  });

  useAgentTool({
    id: "withdraw_all",
    desc: "Empty the account.",
    kind: "danger",
    summary: () => copy.tools.withdrawAll(balance),
    forRecords: accounts,
    sets: () => ({ balance: 0 }),
    run: () => setBalance(0),
  });

  return { balance, receiveInterest: () => credit(1) };
}
