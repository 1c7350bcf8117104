import { movesOf as pageMovesOf, pick } from "../moves.ts";

/** What callers, the person and other users of the server can do. */
export function movesOf(app, deliveries) {
  const { executor, referee, server } = app;
  let edits = 0;

  function deliver({ callId, controller, original, declared, args }) {
    const options = { callId, caller: callId, signal: controller.signal };
    const delivery = { callId };
    deliveries.push(delivery);
    const receipt = original
      ? executor.undo(original.callId, options)
      : executor.call(declared.id, args, options);
    void receipt.then((given) => (delivery.receipt = given));
  }

  const send = (call) => deliver(referee.sent({ ...call, isStopped: app.isDisposed }));

  function withCall(recent, isSuitable, work) {
    const call = pick([...referee.calls.values()].filter(isSuitable), recent);
    if (call) work(call);
  }

  function changeRow({ row, isShown, priority }, version) {
    if (server.versionOf(row) === undefined) return;
    server.write(row, version);
    if (isShown) app.show(row, version, priority);
  }

  return {
    ...pageMovesOf(app, deliveries),
    call({ slot, rows: given, behaviours }) {
      const declared = app.slots[slot];
      const { many, steps } = declared;
      const version = `v${referee.calls.size + 1}`;
      const rows = steps ?? (many ? [...new Set(given)] : given.slice(0, 1));
      const target = !steps && (many ? { records: given } : { record: rows[0] });
      // A flow's rows are saved by the first action.
      const worker = steps ? app.slots[0] : declared;
      send({ declared, worker, rows, args: { version, ...target }, behaviours });
    },
    /** The same action and arguments, under another `callId`. */
    twin: ({ recent, behaviours }) =>
      withCall(
        recent,
        ({ original }) => !original,
        ({ declared, worker, rows, args }) => send({ declared, worker, rows, args, behaviours }),
      ),
    undo: ({ recent, behaviours }) =>
      withCall(
        recent,
        // Mostly a call that can be undone.
        ({ original, receipt }) => recent > 1 || (!original && receipt?.undo),
        (original) => {
          const { declared, worker, rows } = original;
          send({ original, declared, worker, rows, behaviours });
        },
      ),
    repeat: ({ recent }) => withCall(recent, Boolean, deliver),
    wait({ ms }) {
      if (app.resource) referee.hindered();
      app.clock.increment(ms);
    },
    decline({ recent }) {
      const request = pick(app.requests, recent);
      if (!request) return;
      referee.declined(request);
      request.decline();
    },
    someoneEdits: (move) => changeRow(move, `${move.row} edit${++edits}`),
    someoneRemoves: (move) => changeRow(move, undefined),
  };
}
