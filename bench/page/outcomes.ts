import { createExecutor } from "surehand";

let saveNewRow: (() => Promise<void>) | undefined;

/** Each call changes a row that no call has changed before, and waits for its outcome. */
export async function makeOutcomeCalls(count: number): Promise<void> {
  saveNewRow ??= setUp();
  for (let i = 0; i < count; i++) await saveNewRow();
}

function setUp(): () => Promise<void> {
  const executor = createExecutor();
  let row = { id: 0, isSaved: false };
  executor.exposeRecords(() => [row], { type: "row", fields: ({ isSaved }) => ({ isSaved }) });
  executor.register({
    id: "save",
    desc: "Save a row.",
    forRecords: "row",
    run: () => void (row = { ...row, isSaved: true }),
    outcome: () => Promise.resolve(),
  });
  return async () => {
    row = { id: row.id + 1, isSaved: false };
    const receipt = await executor.call("save", { record: row.id });
    if (!receipt.ok || !row.isSaved) throw new Error(`Not saved: ${JSON.stringify(receipt)}`);
  };
}
