import { createExecutor, type Receipt } from "surehand";
import { declareAccounts } from "./accounts.ts";

const executor = createExecutor({ timeouts: { expect: 300 } });
declareAccounts(executor);

executor.onConfirm((request) => {
  console.log(`\nAsked: "${request.summary}". This script approves.`);
  request.approve();
});

function print(title: string, receipt: Receipt): void {
  console.log(`\n${title}\n${JSON.stringify(receipt, null, 2)}`);
}

print("A success", await executor.call("set_balance", { record: "savings", to: 40 }));
print("A confirmed call", await executor.call("close_account", { record: "checking" }));
print("A failed expectation", await executor.call("pay_interest"));
