import { createExecutor } from "surehand";
import * as z from "zod";

let count = 0;
const executor = createExecutor();
executor.exposeState("count", () => count);
executor.register({
  id: "add",
  desc: "Add to the count.",
  params: z.object({ by: z.number() }),
  run: ({ by }) => (count += by),
  expect: { desc: "The count rose", check: () => count > 0 },
});
console.log(JSON.stringify(await executor.call("add", { by: 2 })));
