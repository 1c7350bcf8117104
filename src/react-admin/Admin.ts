// What `<AdminAgent>` keeps between renders: its tables, the policy that obeys `canAccess`, and the
// refresh after a write.
import type { Query, QueryClient } from "@tanstack/react-query";
import type { RaRecord } from "ra-core";
import { type Host, recordTypeOf } from "../core/host.js";
import type { CallInfo, Executor, PolicyDecision, PolicyRequest } from "../core/index.js";
import { denial, mayDo, readAccess } from "./access.js";
import { actionId, NEEDS, type Verb, VERBS } from "./actions.js";
import { getRecords } from "./getRecords.js";
import { queryProblem } from "./pages.js";
import { type PendingSaves, savesOf } from "./PendingSaves.js";
import { rendered } from "./screen.js";
import type { Table } from "./Table.js";

// A call goes ahead without the refreshed screen after this long.
const LONGEST_REFRESH = 2_000;
// An undo bar closes after about five seconds.
const LONGEST_SAVE = 10_000;
// Twice the rows of the largest bulk call.
const MAX_FETCHED = 10_000;

export class Admin {
  readonly saves: PendingSaves;
  /** The resources that are listed and may be read, by the path of their list. */
  readonly tables = new Map<string, Table>();
  readonly #executor: Executor;
  readonly #host: Host;
  readonly #client: QueryClient;
  /** A policy is told only a row's listed fields, and `canAccess` needs the whole record. */
  readonly #fetched = new Map<string, RaRecord>();
  /** The rows that calls have named since the last refresh. */
  readonly #called = new Set<string>();
  #refreshing: Promise<unknown> | undefined;

  constructor(executor: Executor, host: Host, client: QueryClient) {
    this.#executor = executor;
    this.#host = host;
    this.#client = client;
    this.saves = savesOf(client);
  }

  start(): () => void {
    const writing = new Set<CallInfo["actor"]>();
    let isDue = false;
    const stops = [
      this.saves.watch(this.#client),
      this.#host.page.policies.add((request) => this.#decide(request)),
      this.#host.onCall((call) => {
        if (this.#isWrite(call.actionId)) writing.add(call.actor);
        if (!call.receipt || !writing.delete(call.actor)) return;
        isDue ||= call.receipt.ok || Boolean(call.receipt.ran);
        // A refresh during another write would show in that one's receipt.
        if (!isDue || writing.size > 0) return;
        isDue = false;
        this.#refresh();
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** The `get` of a resource. */
  async get(table: Table, ids: readonly string[], signal: AbortSignal): Promise<RaRecord[]> {
    const { mayRead, readable } = await readAccess(table.app.auth, table.name);
    if (!mayRead) throw new Error(denial("show", table.name));
    const records = await getRecords(table, ids, signal);
    for (const id of ids) this.#fetched.delete(keyOf(table.name, id));
    for (const record of records) this.#fetched.set(keyOf(table.name, record.id), record);
    for (const key of this.#fetched.keys())
      if (this.#fetched.size > MAX_FETCHED) this.#fetched.delete(key);
      else break;
    return (await readable?.(records)) ?? records;
  }

  #tableOf(type: string | undefined): Table | undefined {
    return [...this.tables.values()].find(({ name }) => name === type);
  }

  /** The table that an action writes to, be it one of ours or one that the app declared beside them. */
  #writtenBy(id: string): Table | undefined {
    const [{ declared } = { declared: undefined }] = this.#host.ownersOf(id);
    if (!declared || declared.kind === "read") return undefined;
    const { creates } = declared;
    const created = typeof creates === "object" ? creates.type : (creates as string | undefined);
    return this.#tableOf(created ?? recordTypeOf(declared));
  }

  #isWrite(id: string): boolean {
    return this.#writtenBy(id) !== undefined;
  }

  #decide(request: PolicyRequest): PolicyDecision | Promise<PolicyDecision> {
    const { action, args } = request;
    const problem = action.id === "open_page" && queryProblem(String(args.path), this.tables);
    if (problem) return { deny: problem };
    const table = this.#writtenBy(action.id);
    if (table) return this.#decideWrite(request, table);
    this.saves.forgetEnded();
    return this.#refreshing?.then(() => "allow") ?? "allow";
  }

  async #decideWrite(request: PolicyRequest, table: Table): Promise<PolicyDecision> {
    const { id, record: row } = request.action;
    const verb = VERBS.find((it) => table.options[it] && actionId(it, table.name) === id);
    const saving = row === undefined ? undefined : this.saves.endOf(table.name, row);
    // Reading `record` has the row fetched, which has to wait for the person's save.
    const isFetched = verb && !saving && table.app.auth?.canAccess && request.record;

    await this.#refreshing;
    if (saving && !(await endsWithin(saving, LONGEST_SAVE)))
      return { deny: "the person's own save of this record has not reached the server yet" };
    this.saves.forgetEnded();
    if (row !== undefined) this.#called.add(keyOf(table.name, row));
    if (!verb) return "allow";

    const needed = NEEDS[verb][request.undoes === undefined ? 0 : 1];
    const record = isFetched ? this.#fetched.get(keyOf(table.name, row)) : undefined;
    if (!(await mayDo(table.app.auth, table.name, needed, record)))
      return { deny: denial(needed, record ? `${table.name} "${row}"` : table.name) };
    return this.#namesSeveralRows(verb, id) ? "confirm" : "allow";
  }

  /** A policy is asked about each row alone, so the call itself has to say how many there are. */
  #namesSeveralRows(verb: Verb, id: string): boolean {
    const asking = this.#executor
      .calls()
      .find(({ actionId, timeline }) => actionId === id && timeline.at(-1)?.state === "policy");
    const { records, each } = Object(asking?.actor.getSnapshot().context.args);
    return verb === "update" && [records, each].some((it) => Array.isArray(it) && it.length > 1);
  }

  /** Like `useRefresh`, except that it does not wipe what the person is doing. */
  #refresh(): void {
    const client = this.#client;
    const called = new Set(this.#called);
    this.#called.clear();

    const saving = (query: Query): Promise<unknown> | undefined =>
      this.saves.endOf(query.queryKey[0] as string);
    // A form is reset whenever its record comes back changed.
    const isOtherRecord = ({ queryKey: [resource, method, params] }: Query): boolean =>
      method === "getOne" && !called.has(keyOf(resource as string, Object(params).id));

    for (const query of client.getQueryCache().getAll()) {
      void saving(query)?.then(() => {
        // The save ends inside react-admin's rollback, which has other queries yet to put back.
        const refetchType = isOtherRecord(query) ? "none" : "active";
        return client.invalidateQueries({ queryKey: query.queryKey, exact: true, refetchType });
      });
    }
    void client.invalidateQueries({ predicate: (it) => !saving(it), refetchType: "none" });
    const refetched = client.refetchQueries({
      type: "active",
      predicate: (query) => !saving(query) && !isOtherRecord(query),
    });
    const refreshing = endsWithin(
      refetched.then(() => rendered(this.#host)),
      LONGEST_REFRESH,
    ).then(() => {
      if (this.#refreshing === refreshing) this.#refreshing = undefined;
    });
    this.#refreshing = refreshing;
  }
}

function keyOf(resource: string, id: unknown): string {
  return JSON.stringify([resource, String(id)]);
}

function endsWithin(work: Promise<unknown>, milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds, false);
    void work.finally(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
