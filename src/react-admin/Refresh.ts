import type { Query, QueryClient } from "@tanstack/react-query";
import { type Host, OWN_UI } from "../core/host.js";
import type { CallInfo } from "../core/index.js";
import type { PendingSaves } from "./PendingSaves.js";
import { rendered } from "./screen.js";

// The next call goes ahead without the refreshed screen after this long.
const LONGEST_REFRESH = 2_000;

/** Fetches the app's queries again after a write. Unlike `useRefresh`, it wipes nothing that the person is doing. */
export class Refresh {
  /** Resolves when the screen shows what was fetched. */
  pending: Promise<unknown> | undefined;
  readonly #host: Host;
  readonly #client: QueryClient;
  readonly #saves: PendingSaves;
  readonly #writing = new Set<CallInfo["actor"]>();
  /** The rows that calls have named since the last refresh. */
  #called = new Set<string>();
  #isDue = false;

  constructor(host: Host, client: QueryClient, saves: PendingSaves) {
    this.#host = host;
    this.#client = client;
    this.#saves = saves;
  }

  noteRow(resource: string, id: string): void {
    this.#called.add(keyOf(resource, id));
  }

  hear({ actor, receipt }: CallInfo, isWrite: boolean): void {
    if (isWrite) this.#writing.add(actor);
    if (!receipt || !this.#writing.delete(actor)) return;
    this.#isDue ||= receipt.ok || Boolean(receipt.ran);
    // A refresh during another write would show in that one's receipt.
    if (this.#writing.size > 0) return;
    if (this.#isDue) this.#start();
    // Also after a declined call, or the next refresh would reset the form of its row.
    this.#called = new Set();
  }

  #start(): void {
    const [client, called] = [this.#client, this.#called];
    this.#isDue = false;

    const endOfSave = ({ queryKey }: Query): Promise<unknown> | undefined =>
      this.#saves.endOf(queryKey[0] as string);
    // A form is reset whenever its record comes back changed.
    const mayFetch = ({ queryKey: [resource, method, params] }: Query): boolean =>
      method !== "getOne" || called.has(keyOf(resource, Object(params).id)) || !this.#hasForm();

    for (const query of client.getQueryCache().getAll()) {
      void endOfSave(query)?.then(() => {
        const refetchType = mayFetch(query) ? "active" : "none";
        return client.invalidateQueries({ queryKey: query.queryKey, exact: true, refetchType });
      });
    }
    void client.invalidateQueries({ predicate: (it) => !endOfSave(it), refetchType: "none" });
    const shown = client
      .refetchQueries({ type: "active", predicate: (it) => !endOfSave(it) && mayFetch(it) })
      .then(() => rendered(this.#host));
    const pending = endsWithin(shown, LONGEST_REFRESH).then(() => {
      if (this.pending === pending) this.pending = undefined;
    });
    this.pending = pending;
  }

  #hasForm(): boolean {
    const forms = [...this.#host.page.uis].flatMap((ui) => [...(ui.document?.forms ?? [])]);
    return forms.some((form) => !form.closest(`[${OWN_UI}]`));
  }
}

export function keyOf(resource: unknown, id: unknown): string {
  return JSON.stringify([resource, String(id)]);
}

export function endsWithin(work: Promise<unknown>, milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds, false);
    void work.finally(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
