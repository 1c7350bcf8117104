// react-admin shows the person's save at once, and sends it only when its undo bar closes. It then
// sends the whole record as it was, which would overwrite what the agent has written meanwhile.
import type { Query, QueryCacheNotifyEvent, QueryClient } from "@tanstack/react-query";
import type { Identifier, RaRecord } from "ra-core";
import { type Actor, createActor, toPromise, waitFor } from "xstate";
import { adminSaveMachine } from "../../machines/adminSave.js";
import { sameJson } from "../core/host.js";
import { pageClock } from "../dom/waiting.js";
import { recordsIn } from "./screen.js";

interface Save {
  resource: string;
  ids: Set<string>;
  /** What each query held before, which Undo puts back. */
  before: Map<Query, unknown>;
  actor: Actor<typeof adminSaveMachine>;
}

interface Variables {
  resource?: string;
  id?: Identifier;
  ids?: Identifier[];
}

const watchers = new WeakMap<QueryClient, PendingSaves>();

export function savesOf(client: QueryClient): PendingSaves {
  if (!watchers.has(client)) watchers.set(client, new PendingSaves());
  return watchers.get(client) as PendingSaves;
}

/** The saves that wait behind an undo bar, or for the server's answer after it. */
export class PendingSaves {
  readonly #saves = new Set<Save>();
  readonly #lastData = new WeakMap<Query, unknown>();
  /** One save changes several queries in one turn. */
  #opening: Save | undefined;
  /** A save may be answered before the run that made it has finished. */
  #lastEnded: Save | undefined;

  watch(client: QueryClient): () => void {
    const queries = client.getQueryCache();
    for (const query of queries.getAll()) this.#lastData.set(query, query.state.data);
    const sent = new WeakMap<object, Save>();
    const stopQueries = queries.subscribe((event) => this.#hear(event));
    const stopMutations = client.getMutationCache().subscribe((event) => {
      if (event.type !== "updated") return;
      const { status, variables, error } = event.mutation.state;
      if (status !== "pending") return conclude(sent.get(event.mutation), error);
      const save = sent.get(event.mutation) ?? this.#unsentFor(Object(variables) as Variables);
      if (save) sent.set(event.mutation, save);
      if (save && isBehindBar(save)) save.actor.send({ type: "save.sent" });
    });
    return () => {
      stopQueries();
      stopMutations();
      for (const { actor } of this.#saves) actor.send({ type: "watch.stopped" });
    };
  }

  /** Resolves when the saves of a record, or of the whole resource, have ended. It is missing if there are none. */
  endOf(resource: string, id?: string): Promise<unknown> | undefined {
    const ends = this.#savesOf(resource, id).map(({ actor }) => toPromise(actor));
    return ends.length > 0 ? Promise.all(ends) : undefined;
  }

  /** Whether the saves of a record end soon enough for a call to wait. It is missing if there are none. */
  endsInTime(resource: string, id: string): Promise<boolean> | undefined {
    const ends = this.#savesOf(resource, id).map(({ actor }) => {
      actor.send({ type: "write.waiting" });
      return waitFor(actor, (state) => !state.matches({ pending: { agent: "waiting" } }));
    });
    if (ends.length === 0) return undefined;
    return Promise.all(ends).then((all) => all.every(({ status }) => status === "done"));
  }

  /** Settles with the answer to the latest save, or at once if none is pending. */
  async answerToLatest(id: string | undefined): Promise<void> {
    const save = [this.#lastEnded, ...this.#saves].findLast(
      (it) => it && (id === undefined || it.ids.has(id)),
    );
    if (!save) return;
    const end = await waitFor(save.actor, ({ status }) => status === "done");
    // No answer came, so the call's deadline has to say that the outcome is unknown.
    if (end.matches("unanswered")) return new Promise(() => {});
    if (end.matches("failed")) throw end.context.error;
  }

  /** Says that the saves which have ended so far are not the next call's. */
  forgetEnded(): void {
    this.#lastEnded = undefined;
  }

  #savesOf(resource: string, id: string | undefined): Save[] {
    return [...this.#saves].filter(
      (save) => save.resource === resource && (id === undefined || save.ids.has(id)),
    );
  }

  #unsentFor({ resource, id, ids = id === undefined ? [] : [id] }: Variables): Save | undefined {
    return [...this.#saves].find(
      (save) =>
        isBehindBar(save) &&
        save.resource === resource &&
        (ids.length === 0 || save.ids.size === 0 || ids.some((it) => save.ids.has(String(it)))),
    );
  }

  #hear(event: QueryCacheNotifyEvent): void {
    if (event.type !== "updated" || event.action.type !== "success") return;
    const query = event.query as Query;
    const { data, dataUpdatedAt } = query.state;
    const last = this.#lastData.get(query);
    this.#lastData.set(query, data);
    if (!event.action.manual) return;
    // An undoable save dates its values in the future, so that they are not fetched again.
    if (dataUpdatedAt > Date.now()) return this.#note(query, last);

    // A list also writes each of its rows to that row's own query, without changing it.
    if (query.queryKey[1] === "getOne" && data === last) return;
    const undone = [...this.#saves].find(
      (it) => isBehindBar(it) && it.before.has(query) && sameJson(it.before.get(query), data),
    );
    conclude(undone, new Error("The person pressed Undo"));
  }

  #note(query: Query, before: unknown): void {
    const [resource, method, params] = query.queryKey as [string, string, Variables | undefined];
    if (this.#opening?.resource !== resource) this.#opening = this.#open(resource);
    const save = this.#opening;
    const now = new Map(recordsIn(query.state.data).map((record) => [record.id, record]));
    const changed = recordsIn(before).filter((it: RaRecord) => !sameJson(it, now.get(it.id)));
    for (const { id } of changed) save.ids.add(String(id));
    if (method === "getOne") save.ids.add(String(params?.id));
    // A query that the save left as it was cannot show that the save was undone.
    if (method === "getOne" || changed.length > 0) save.before.set(query, before);
  }

  #open(resource: string): Save {
    const actor = createActor(adminSaveMachine, { clock: pageClock }).start();
    const save: Save = { resource, ids: new Set(), before: new Map(), actor };
    actor.subscribe({
      complete: () => {
        this.#saves.delete(save);
        this.#lastEnded = save;
      },
    });
    this.#saves.add(save);
    queueMicrotask(() => (this.#opening = undefined));
    return save;
  }
}

function isBehindBar({ actor }: Save): boolean {
  return actor.getSnapshot().matches({ pending: { request: "behindBar" } });
}

function conclude(save: Save | undefined, error: unknown): void {
  if (save?.actor.getSnapshot().status !== "active") return;
  save.actor.send(error ? { type: "save.failed", error } : { type: "save.accepted" });
}
