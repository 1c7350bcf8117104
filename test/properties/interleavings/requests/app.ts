import { createExecutor } from "surehand";
import * as z from "zod";
import { createClock } from "../clock.ts";
import { createLedger } from "../server/ledger.ts";
import { FATES, ROWS, TIMEOUTS } from "./scenario.ts";

const FIRST_ROWS = ROWS.map((id) => ({ id, version: `${id} first` }));
const READ_MS = 120;

/** An app that saves through `fetch`, awaits nothing in `run` and declares no outcome. */
export function createApp(setup, options) {
  let moment = 0;
  const tick = () => ++moment;
  const clock = createClock();
  const server = createLedger(tick, FIRST_ROWS);
  const page = createLedger(tick, FIRST_ROWS);
  const errors = [];
  const executor = createExecutor({
    clock,
    timeouts: TIMEOUTS,
    onError: (error) => errors.push(error),
    ...options,
  });
  /** By `callId`, what the referee knows of each call. */
  const calls = new Map();
  const sleep = (ms) => new Promise((wake) => (ms ? clock.setTimeout(wake, ms) : wake()));

  async function serve(url, { method = "GET", headers } = {}) {
    const row = url.split("/").at(-1);
    if (row === "token") return sleep(READ_MS).then(() => ({ status: 200 }));
    if (method === "GET") return sleep(READ_MS).then(() => ({ version: server.versionOf(row) }));
    const call = calls.get(headers.callId);
    if (headers.isTokenStale) return sleep(20).then(() => ({ status: 401 }));
    const { isStored = false, status, hangs } = FATES[call.behaviour.fate];
    await sleep(call.behaviour.delay);
    if (isStored) server.write(row, call.wanted);
    call.decidedAt = tick();
    if (hangs) await new Promise(() => {});
    Object.assign(call, { answeredAt: tick(), answerTime: clock.now() });
    if (!status) throw new TypeError("Failed to fetch");
    return { status, isStored };
  }

  async function send({ callId, row, behaviour }) {
    const patch = (isTokenStale) =>
      fetch(`/deals/${row}`, { method: "PATCH", headers: { callId, isTokenStale } });
    const response = await patch(behaviour.isTokenStale);
    if (response.status !== 401) return response;
    await fetch("/token", { method: "POST" });
    return patch(false);
  }

  /** As data clients do, it lets no answer write over a newer save of the same row. */
  const newest = new Map();
  async function save(row, wanted) {
    const { callId } = executor
      .calls()
      .find(({ actor }) => actor.getSnapshot().matches("run.running"));
    const call = calls.get(callId);
    Object.assign(call, { row, wanted, previous: page.versionOf(row), ranAt: tick() });
    call.runTime = clock.now();
    newest.set(row, call);
    const show = (version) => newest.get(row) === call && page.write(row, version);

    if (setup.isOptimistic) show(wanted);
    const { isStored } = await send(call).catch(() => ({}));
    if (setup.refetches) show((await fetch(`/deals/${row}`)).version);
    else show(isStored ? wanted : call.previous);
    call.wasOvertaken = newest.get(row) !== call;
  }

  const rowsOf = (ledger, ids) => ids.map((id) => ({ id, version: ledger.versionOf(id) }));
  const deals = { type: "deal", fields: ({ version }) => ({ version }) };
  executor.exposeRecords(() => rowsOf(page, ROWS), deals);
  if (setup.hasResource)
    executor.exposeResource({ ...deals, get: (ids) => sleep(10).then(() => rowsOf(server, ids)) });
  executor.onConfirm((request) => request.approve());
  executor.register({
    id: "save",
    desc: "Save a deal.",
    forRecords: "deal",
    params: z.object({ version: z.string() }),
    run: ({ record, version }) => void save(record, version),
    ...(setup.check === "sets" && {
      sets: ({ version }) => ({ version }),
      undo: { run: ({ args, revert }) => void save(args.record, revert.version) },
    }),
    ...(setup.check === "expect" && {
      expect: {
        desc: "Saved",
        check: ({ args, record }) => record(args.record)?.version === args.version,
      },
    }),
  });

  return { setup, clock, executor, calls, errors, server, page, serve, tick };
}
