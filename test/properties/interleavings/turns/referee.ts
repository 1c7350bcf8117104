// It knows only what the person asked, what the server saw, and what each tab shows.

export const requestOf = ({ parts }) => parts.find(({ type }) => type === "text").text;

const turnsIn = ({ messages }) => messages.filter(({ role }) => role === "user");

const WRITES = { isPaid: "pay", isRefunded: "refund" };

/** What a turn's summary says of each write, named as the server names it. */
function claimsOf(chat, turn) {
  const { changes, done, failed, unknown } = chat.summaryOf(turn.id);
  const parts = chat.messages.flatMap((message) => message.parts);
  const named = (call) =>
    `${call.action} ${call.record ?? parts.find((it) => it.toolCallId === call.toolCallId).input.record}`;
  const changed = changes.flatMap(({ id, fields }) => fields.map((it) => `${WRITES[it]} ${id}`));
  return {
    done: [...changed, ...done.map(named)],
    failed: failed.map(named),
    unknown: unknown.map(named),
  };
}

export function* faultsSoFar({ sent, done }, pages) {
  for (const [index, what] of sent.entries())
    if (sent.indexOf(what) < index) yield `"${what}" ran twice`;
  for (const { chat } of pages) {
    // A tab shows what the others have done only between its own turns.
    for (const turn of turnsIn(chat).slice(chat.busy ? -1 : 0)) {
      const claims = claimsOf(chat, turn);
      for (const what of claims.done)
        if (!done.has(what)) yield `the summary has "${what}" as done, and the server has not`;
      for (const what of claims.failed) {
        // A call that had not run may have been sent again since.
        if (done.has(what) && !claims.unknown.includes(what))
          yield `the summary has "${what}" as failed, and the server has done it`;
      }
    }
  }
}

/** The last of `pages` has just been opened. */
export function* faultsAtEnd(server, requests, pages, hasLocks) {
  yield* faultsSoFar(server, pages);
  const fresh = pages.at(-1).chat;
  const order = turnsIn(fresh).map(requestOf);
  for (const { chat } of pages) {
    const shown = turnsIn(chat).map(requestOf);
    if (shown.join() !== order.join()) yield `a tab shows [${shown}], and a new one [${order}]`;
    if (hasLocks && chat.busyElsewhere) yield "a tab waits for a turn that no tab has";
    for (const [text, { fate, calls, isAnswered }] of requests) {
      const turn = turnsIn(chat).find((it) => requestOf(it) === text);
      if (!turn && fate === "kept") yield `"${text}" was lost`;
      if (turn && fate === "cleared") yield `"${text}" came back after it was cleared`;
      if (!turn) continue;
      if (isAnswered && !JSON.stringify(chat.messages).includes(`"Done: ${text}"`))
        yield `the reply to "${text}" was lost`;
      const { done, unknown } = claimsOf(chat, turn);
      for (const [name, { record }] of calls) {
        const what = `${name} ${record}`;
        if (!server.done.has(what) || done.includes(what)) continue;
        if (!unknown.includes(what)) yield `the summary lacks "${what}", which the server has done`;
        else if (chat === fresh && name !== "mail") yield `"${what}" was not checked again`;
      }
    }
  }
}
