import type { Query, QueryClient } from "@tanstack/react-query";
import { waitFor } from "xstate";
import { type AdminRefreshEffect, adminRefreshMachine } from "../../machines/adminRefresh.js";
import { type Chart, createChart, type Effects, type Host, OWN_UI } from "../core/host.js";
import type { CallInfo } from "../core/index.js";
import { pageClock } from "../dom/waiting.js";
import type { PendingSaves } from "./PendingSaves.js";
import { rendered } from "./screen.js";

/** Fetches the app's queries again after a write. Unlike `useRefresh`, it wipes nothing that the person is doing. */
export class Refresh {
  readonly #host: Host;
  readonly #client: QueryClient;
  readonly #saves: PendingSaves;
  readonly #chart: Chart<typeof adminRefreshMachine, AdminRefreshEffect, []>;
  readonly #writing = new Set<CallInfo["actor"]>();
  /** The rows that calls have named since the last refresh. */
  #called = new Set<string>();

  readonly #effects: Effects<AdminRefreshEffect> = {
    refetch: () => {
      let isWanted = true;
      void this.#refetch().finally(
        () => isWanted && this.#chart.send({ type: "screen.refreshed" }),
      );
      return () => void (isWanted = false);
    },
    ignoreRefetch: ["refetch"],
    forgetRows: () => void (this.#called = new Set()),
  };

  constructor(host: Host, client: QueryClient, saves: PendingSaves) {
    this.#host = host;
    this.#client = client;
    this.#saves = saves;
    const surroundings = { clock: pageClock, inspection: host.inspection, report: host.report };
    this.#chart = createChart(adminRefreshMachine, this.#effects, surroundings, {
      name: "refresh",
    });
  }

  /** Resolves when the screen shows what was fetched. It is missing if no refresh is under way. */
  get pending(): Promise<unknown> | undefined {
    const { actor } = this.#chart;
    if (actor.getSnapshot().matches("idle")) return undefined;
    return waitFor(actor, (state) => state.matches("idle"));
  }

  noteRow(resource: string, id: string): void {
    this.#called.add(keyOf(resource, id));
  }

  hear({ actor, receipt }: CallInfo, isWrite: boolean): void {
    if (isWrite && !this.#writing.has(actor)) {
      this.#writing.add(actor);
      this.#chart.start([]);
      this.#chart.send({ type: "write.started" });
    }
    if (receipt && this.#writing.delete(actor))
      this.#chart.send({ type: "write.ended", ran: receipt.ok || receipt.ran });
  }

  #refetch(): Promise<unknown> {
    const [client, called] = [this.#client, this.#called];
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
    return client
      .refetchQueries({ type: "active", predicate: (it) => !endOfSave(it) && mayFetch(it) })
      .then(() => rendered(this.#host));
  }

  #hasForm(): boolean {
    const forms = [...this.#host.page.uis].flatMap((ui) => [...(ui.document?.forms ?? [])]);
    return forms.some((form) => !form.closest(`[${OWN_UI}]`));
  }
}

export function keyOf(resource: unknown, id: unknown): string {
  return JSON.stringify([resource, String(id)]);
}
