// What `<AdminAgent>` keeps between renders: its tables, and the policy that obeys `canAccess`.
import type { QueryClient } from "@tanstack/react-query";
import type { RaRecord } from "ra-core";
import { ownDenial, stricter } from "../../machines/verdict.js";
import { askOne, type Host, READ_PAGE, recordTypeOf, unloadedLists } from "../core/host.js";
import type { PolicyDecision, PolicyRequest } from "../core/index.js";
import { until } from "../dom/waiting.js";
import { denial, mayDo, readAccess } from "./access.js";
import { actionId, NEEDS, VERBS } from "./actions.js";
import { withDetailFields } from "./detailFields.js";
import { getRecords } from "./getRecords.js";
import { pageDenial } from "./pages.js";
import { type PendingSaves, savesOf } from "./PendingSaves.js";
import { keyOf, Refresh } from "./Refresh.js";
import { SHOW_LIST } from "./showList.js";
import type { Table } from "./Table.js";

// Twice the rows of the largest bulk call.
const MAX_FETCHED = 10_000;

export class Admin {
  readonly saves: PendingSaves;
  /** The resources that are listed and may be read, by the path of their list. */
  readonly tables = new Map<string, Table>();
  readonly #host: Host;
  readonly #client: QueryClient;
  /** A policy is told only a row's listed fields, and `canAccess` needs the whole record. */
  readonly #fetched = new Map<string, RaRecord>();
  readonly #refresh: Refresh;

  constructor(host: Host, client: QueryClient) {
    this.#host = host;
    this.#client = client;
    this.saves = savesOf(client);
    this.#refresh = new Refresh(host, client, this.saves);
  }

  start(): () => void {
    const stops = [
      this.saves.watch(this.#client),
      this.#host.page.policies.add((request) => this.#decide(request)),
      this.#host.onCall((call) => this.#refresh.hear(call, !!this.#writtenBy(call.actionId))),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** The `get` of a resource. */
  async get(table: Table, ids: readonly string[], signal: AbortSignal): Promise<RaRecord[]> {
    const { mayRead, readable } = await readAccess(table.app.auth, table.name);
    if (!mayRead) throw new Error(denial("show", table.name));
    const records = await withDetailFields(table, await getRecords(table, ids, signal), signal);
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

  #decide(request: PolicyRequest): PolicyDecision | Promise<PolicyDecision> {
    const { action, args } = request;
    if (request.implicit) return "allow";
    if (action.id === "open_page")
      return pageDenial(String(args.path), this.tables).then((deny) =>
        deny ? ownDenial(deny) : "allow",
      );
    if (action.id === SHOW_LIST) return this.#decideAsRead(request);
    const table = this.#writtenBy(action.id);
    if (table) return this.#decideWrite(request, table);
    this.saves.forgetEnded();
    const isOfScreen = action.id === READ_PAGE && args.onScreen === true;
    if (isOfScreen && this.#isLoading(args.type)) return this.#allowOnceLoaded(args.type);
    // A read of the screen has to see the writes before it.
    return this.#refresh.pending?.then(() => "allow") ?? "allow";
  }

  #isLoading(type: unknown): boolean {
    return unloadedLists(this.#host.page).some(
      ({ options }) => this.#tableOf(options.type) && (type ?? options.type) === options.type,
    );
  }

  /** The wait ends before the policy's own time does, and the read then says that nothing is loaded. */
  async #allowOnceLoaded(type: unknown): Promise<PolicyDecision> {
    await until(() => !this.#isLoading(type), document.body, this.#host.page.timeouts.run / 2);
    await this.#refresh.pending;
    return "allow";
  }

  async #decideWrite(request: PolicyRequest, table: Table): Promise<PolicyDecision> {
    const { id, record: row } = request.action;
    const verb = VERBS.find((it) => table.options[it] && actionId(it, table.name) === id);
    const saving = row === undefined ? undefined : this.saves.endsInTime(table.name, row);
    // Reading `record` has the row fetched, which has to wait for the person's save.
    const isFetched = verb && !saving && table.app.auth?.canAccess && request.record;

    await this.#refresh.pending;
    if (saving && !(await saving))
      return ownDenial("the person's own save of this record has not reached the server yet");
    this.saves.forgetEnded();
    if (row !== undefined) this.#refresh.noteRow(table.name, row);
    if (!verb) return "allow";

    const needed = NEEDS[verb][request.undoes === undefined ? 0 : 1];
    const record = isFetched ? this.#fetched.get(keyOf(table.name, row)) : undefined;
    if (!(await mayDo(table.app.auth, table.name, needed, record)))
      return ownDenial(denial(needed, record ? `${table.name} "${row}"` : table.name));
    return verb === "update" && (request.rowCount ?? 1) > 1 ? "confirm" : "allow";
  }

  /** `show_list` tells how many records match, so whatever forbids that read forbids it too. */
  async #decideAsRead({
    args: { page: _page, ...args },
    caller,
  }: PolicyRequest): Promise<PolicyDecision> {
    const read = { action: { id: READ_PAGE, kind: "read" }, args, caller } as const;
    const answers = this.#host.page.policies
      .list()
      .map(
        (policy) => new Promise<PolicyDecision>((give) => askOne(policy, read, this.#host, give)),
      );
    return (await Promise.all(answers)).reduce(stricter, "allow");
  }
}
