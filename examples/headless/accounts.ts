import type { Executor } from "surehand";
import * as z from "zod";

/** Two accounts, and what an agent may do with them. */
export function declareAccounts(executor: Executor): void {
  const accounts = [
    { id: "checking", balance: 100 },
    { id: "savings", balance: 0 },
  ];
  const balanceOf = (id: string): number | undefined =>
    accounts.find((it) => it.id === id)?.balance;

  const records = executor.exposeRecords(() => accounts, {
    type: "account",
    fields: ({ balance }) => ({ balance }),
  });

  executor.register({
    id: "set_balance",
    desc: "Set an account's balance.",
    forRecords: records,
    params: z.object({ to: z.number().nonnegative() }),
    sets: ({ to }) => ({ balance: to }),
    run({ record, to }) {
      for (const account of accounts) if (account.id === record) account.balance = to;
    },
  });

  executor.register({
    id: "close_account",
    desc: "Close an account for good.",
    kind: "danger",
    forRecords: records,
    deletes: true,
    summary: ({ record }) => `Close ${record}, which holds $${balanceOf(record)}`,
    run: ({ record }) =>
      void accounts.splice(
        accounts.findIndex(({ id }) => id === record),
        1,
      ),
  });

  // The bug that a receipt is there to catch: the handler returns happily, and has done nothing.
  executor.register({
    id: "pay_interest",
    desc: "Pay $5 of interest into savings.",
    run: () => ({ paid: 5 }),
    expect: {
      desc: "Savings hold $45",
      check: () => balanceOf("savings") === 45 || `they hold $${balanceOf("savings")}`,
    },
  });
}
