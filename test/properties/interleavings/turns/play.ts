import { SimulatedClock } from "xstate";
import { createServer, KEY, openPage, rest } from "./app.tsx";
import { createBrowser } from "./browser.ts";
import { faultsAtEnd, faultsSoFar, requestOf } from "./referee.ts";

/** Two tabs on one key. Each request has calls of its own, which the model sends again at each Retry. */
export async function play({ hasLocks, moves }, tamper = (_page) => {}) {
  const browser = createBrowser({ hasLocks });
  const world = { browser, server: createServer(), clock: new SimulatedClock() };
  const { server, clock } = world;
  const open = () => {
    const page = openPage(world);
    tamper(page);
    return page;
  };
  const realNow = Date.now;
  let now = 1_800_000_000_000;
  Date.now = () => now;

  const pages = [open(), open()];
  /** By its text, each request: its calls, whether it has had its answer, and whether it may be gone. */
  const requests = new Map();
  const situations = new Set();
  const faults = [];
  let unheard;

  function say(page, { calls }) {
    const text = `Request ${requests.size + 1}`;
    const planned = calls.map((name, at) => [name, { record: `${requests.size + 1}.${at}` }]);
    // A turn that begins in the instant of a clear may come before it or after.
    const isRacing = unheard?.isClear && unheard.page !== page;
    requests.set(text, { calls: planned, fate: isRacing ? "either" : "kept" });
    page.hasSentCalls = false;
    void page.chat.send(text);
  }

  function reply(page, fails) {
    const text = requestOf(page.bodies.at(-1).messages.findLast(({ role }) => role === "user"));
    const request = requests.get(text);
    if (!page.hasSentCalls) page.reply({ calls: request.calls, fails });
    else page.reply(fails ? { fails } : { text: `Done: ${text}` });
    if (page.hasSentCalls && !fails && hasLocks) request.isAnswered = true;
    page.hasSentCalls = true;
  }

  function next(page, move, isGood) {
    const isAsking = page.prompt && !page.prompt.signal.aborted;
    if (page.answer) reply(page, move.kind === "fail");
    else if (isAsking && isGood) page.prompt.approve();
    else if (isAsking) page.prompt.decline();
    else if (server.pending.length > 0) server.pending.shift()(isGood);
    else if (!page.chat.busy && move.calls) say(page, move);
  }

  function clear(page, remove) {
    for (const request of requests.values()) {
      const isRacing = unheard && unheard.page !== page;
      request.fate = isRacing && request.fate !== "cleared" ? "either" : "cleared";
    }
    if (pages.some(({ chat }) => chat.busy)) situations.add("cleared in the middle of a turn");
    remove();
  }

  function leave(page, move, how) {
    if (server.pending.length > 0 && page.chat.busy) situations.add(`${move.kind} during a write`);
    if (page.prompt && !page.prompt.signal.aborted) situations.add(`${move.kind} during a prompt`);
    how();
    pages[move.tab] = open();
  }

  const MOVES = {
    say,
    next: (page, move) => next(page, move, true),
    fail: (page, move) => next(page, move, true),
    refuse: (page, move) => next(page, move, false),
    retry(page, move) {
      // A panel of one's own may offer it for a stopped turn too.
      const isOffered = page.chat.error || page.chat.messages.some(isStopped);
      if (!isOffered || page.chat.busy) return next(page, { ...move, kind: "fail" }, true);
      if (unheard?.kind === "retry" && unheard.page !== page) situations.add("retried in both");
      page.hasSentCalls = false;
      void page.chat.retry();
    },
    stop: (page) => void page.chat.stop(),
    reload: (page, move) => leave(page, move, page.close),
    crash: (page, move) => leave(page, move, page.crash),
    wait: () => clock.increment(35_000),
    clear: (page) => clear(page, () => void page.chat.reset()),
    signOut: (page) =>
      clear(page, () => {
        page.tab.localStorage.removeItem(KEY);
        page.isBehind = true;
      }),
  };

  try {
    await rest(browser);
    for (const move of moves) {
      const page = pages[move.tab];
      now += 1_000;
      if (unheard && pages.every(({ chat }) => chat.busy)) situations.add("saved at once");
      MOVES[move.kind](page, move);
      // Without locks, nothing orders two retries in the same instant.
      const isHeard = !move.isUnheard || unheard !== undefined || !hasLocks;
      await rest(browser, false);
      if (isHeard) await rest(browser);
      const isClear = move.kind === "clear" || move.kind === "signOut";
      unheard = isHeard ? undefined : { page, isClear, kind: move.kind };
      faults.push(...faultsSoFar(server, isHeard && hasLocks ? upToDate(pages) : []));
    }

    unheard = undefined;
    await rest(browser);
    for (let round = 0; server.pending.length > 0 || pages.some((it) => it.chat.busy); round++) {
      if (round > 50) throw new Error("A turn does not end.");
      for (const page of pages) {
        next(page, {}, true);
        await rest(browser);
      }
      clock.increment(1_000);
      await rest(browser);
    }
    pages.push(open());
    await rest(browser);
    faults.push(...faultsAtEnd(server, requests, upToDate(pages), hasLocks));
    faults.push(
      ...pages.flatMap(({ errors }) =>
        errors.filter((it) => !it.startsWith("The assistant's request")),
      ),
    );
    for (const name of situationsIn(pages.at(-1).chat)) situations.add(name);
    return { faults: [...new Set(faults)], situations };
  } finally {
    for (const page of pages) page.crash();
    await rest(browser);
    Date.now = realNow;
  }
}

const isStopped = ({ parts }, index, all) =>
  parts.some(({ type }) => type === "data-stopped") &&
  all.slice(index + 1).every(({ role }) => role !== "user");

/** A tab gets no event for a key that its own page removes, and so learns of that at its next save. */
const upToDate = (pages) => pages.filter(({ isBehind }) => !isBehind);

function* situationsIn({ messages, notes }) {
  for (const { toolCallId, output } of messages.flatMap(({ parts }) => parts)) {
    if (output?.repeated) yield "a call was not repeated";
    if (toolCallId?.includes("__")) yield "two tabs had the same call id";
    if (notes().get(toolCallId)?.late?.message.includes("checked again")) yield "checked again";
  }
}
