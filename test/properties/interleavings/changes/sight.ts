// The line between an edit that a client must notice and one that it cannot.
import { TIMEOUTS } from "./scenario.ts";

/** How long an answer may serve the later rows of a `many` call, as docs/bulk.md states. */
const FRESH_MS = 1_000;

/** Is told when the app's rows were read. */
export function createSight({ tick, now, setup }) {
  const answers = [];
  let uncommitted = [];
  /** For each write that React was given, the time at which that was, and at which it was committed. */
  const renders = new Map();

  /** React shows a write only when it commits. */
  const onPage = () => (uncommitted.length > 0 ? uncommitted[0] - 1 : tick());

  return {
    answered: (get) => answers.push({ ...get, time: now() }),
    onPage,
    dispatched(at) {
      uncommitted.push(at);
      renders.set(at, { from: now() });
    },
    committed(upTo) {
      for (const at of uncommitted) if (at <= upTo) renders.get(at).to = now();
      uncommitted = uncommitted.filter((at) => at > upTo);
    },

    /**
     * Whether React got no turn to show this write until a check's time was up. React 18 cannot be
     * made to render an update that came after an `await`.
     */
    wasShownTooLate({ at }) {
      const { from = now(), to = now() } = renders.get(at) ?? {};
      return setup.home === "page" && to - from >= TIMEOUTS.settle + TIMEOUTS.expect;
    },

    /**
     * The moment up to which a callback that starts now can know a row. That is when the server read
     * it for a fresh `get`, or when the page last committed. A `get` from before `since` is no excuse.
     */
    ofRow(id, since) {
      if (setup.home === "page") return onPage();
      const fresh = answers.filter(
        ({ ids, sentAt, time }) => ids.includes(id) && sentAt > since && now() - time <= FRESH_MS,
      );
      return Math.min(tick(), ...fresh.map(({ readAt }) => readAt));
    },

    /** Until a new row is first read, an edit of it looks like a default that the app filled in. */
    ofNewRow({ row, wroteAt, call }) {
      if (setup.home === "page") return call.comparedAt;
      return answers.find(({ ids, readAt }) => ids.includes(row) && readAt > wroteAt)?.readAt;
    },
  };
}
