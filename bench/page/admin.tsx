import { executor } from "../../examples/admin/src/agent/executor.ts";
import { App } from "../../examples/admin/src/App.tsx";
import { server } from "../../examples/admin/src/server/server.ts";
import { compare, type Comparison } from "../stats.ts";
import { show } from "./stage.ts";

const UNDO_BAR = 5_000;

/** Saves in the admin example, from the first call until the server has confirmed the last. */
export async function twentySaves(asOneCall: boolean): Promise<Comparison> {
  show(<App />);
  executor.onConfirm((request) => request.approve());
  while (!document.querySelector("tbody tr")) await new Promise(requestAnimationFrame);
  let round = 0;

  async function save(count: number): Promise<number> {
    // These are on the screen, so each save also renders the list.
    const orders = server.tables.orders.slice(0, count);
    const records = orders.map(({ id }) => String(id));
    const note = `Round ${++round}`;
    const start = performance.now();
    const receipts = await Promise.all(
      asOneCall && count > 1
        ? [executor.call("update_orders", { records, note })]
        : records.map((record) => executor.call("update_order", { record, note })),
    );
    const took = performance.now() - start;
    const isSaved = receipts.every(({ ok }) => ok) && orders.every((it) => it.note === note);
    if (!isSaved || took < UNDO_BAR) throw new Error(`Not saved: ${JSON.stringify(receipts)}`);
    return took;
  }
  return compare(
    () => save(20),
    () => save(1),
    1,
    3,
  );
}
