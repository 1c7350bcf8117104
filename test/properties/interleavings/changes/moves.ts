import { movesOf as pageMovesOf, pick } from "../moves.ts";
import { SOMEONE } from "./store.ts";

/** What callers, the person and other people can do. No two of them write the same new value. */
export function movesOf(app, deliveries) {
  const { executor, referee, store, clock } = app;
  const idOf = (row) => (row === "new" ? (app.newest ?? "r1") : row);
  let edits = 0;

  function send(given, start) {
    const { callId, controller } = referee.sent(given);
    const delivery = { callId };
    deliveries.push(delivery);
    const options = { callId, caller: callId, signal: controller.signal };
    void start(options).then((receipt) => (delivery.receipt = receipt));
  }

  function argsOf({ does, many }, { rows, form, fields, isNamed, keepsStage }, ticket) {
    const ids = [...new Set(rows.map(idOf))];
    const stageOf = (id) => store.items.get(id)?.stage ?? "none";
    function valuesFor(id) {
      if (does === "delete") return {};
      const values = Object.fromEntries(fields.map((name) => [name, `${ticket} ${id} ${name}`]));
      if (keepsStage || does === "create") values.stage = keepsStage ? stageOf(id) : ticket;
      return isNamed ? values : { to: values };
    }
    if (does === "create") return valuesFor(ids[0]);
    if (!many) return { record: ids[0], ...valuesFor(ids[0]) };
    if (form === "each") return { each: ids.map((record) => ({ record, ...valuesFor(record) })) };
    if (form === "records") return { records: ids, ...valuesFor(ids[0]) };
    const value = stageOf("r3");
    const count = [...store.items.values()].filter(({ stage }) => stage !== value).length;
    return { where: [{ field: "stage", op: "ne", value }], count, ...valuesFor(ids[0]) };
  }

  function changeRow({ row, isShown }, values) {
    if (!store.items.has(idOf(row))) return;
    app.isQuiet = !isShown;
    store.write(SOMEONE, idOf(row), values);
    app.isQuiet = false;
  }

  return {
    ...pageMovesOf(app, deliveries),
    releaseAll: () => app.held.splice(0).forEach((open) => open()),
    nothing() {},
    call(move) {
      const declared = app.slots[move.slot];
      const ticket = `t${referee.calls.size + 1}`;
      const args = { ticket, ...argsOf(declared, move, ticket) };
      send({ declared, args, behaviours: move.behaviours }, (options) =>
        executor.call(declared.id, args, options),
      );
    },
    undo({ recent, behaviours }) {
      const calls = [...referee.calls.values()].filter((it) => !it.original);
      // Mostly a call that can be undone.
      const offered = calls.filter(
        ({ receipt, late }) => recent > 1 || receipt?.undo || late?.undo,
      );
      const original = pick(offered, recent);
      if (!original) return;
      send({ original, declared: original.declared, behaviours }, (options) =>
        executor.undo(original.callId, options),
      );
    },
    stop: ({ recent }) => pick([...referee.calls.values()], recent)?.controller.abort(),
    decline: ({ recent }) => pick(app.requests, recent)?.decline(),
    wait: ({ ms }) => clock.increment(ms),
    someoneEdits: (move) => changeRow(move, { [move.field]: `edit ${++edits}` }),
    someoneRemoves: (move) => changeRow(move, undefined),
  };
}
