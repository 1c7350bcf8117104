import type { AuthProvider, DataProvider, RaRecord } from "ra-core";
import { sixAtATime } from "../core/host.js";
import type { AdminResource } from "./options.js";

/** What the latest render knows of the react-admin app. */
export interface App {
  provider: DataProvider;
  auth: AuthProvider | undefined;
  /** Gives an error to `authProvider.checkError`, and resolves to whether that rejected it. */
  checkError: (error: unknown) => Promise<boolean>;
  translate: (key: string, options?: object) => string;
}

const refusals = new WeakSet<object>();

/** One resource of the data provider, and what has been learnt about it. */
export class Table {
  readonly name: string;
  app: App;
  options: AdminResource;
  /** Surehand's ids are text, and some providers find a numeric id only as a number. */
  idType: "number" | "string" | undefined;
  /** For each listed field that a list of records has lacked, whether `getOne` gives it. */
  readonly isOnlyInDetail = new Map<string, boolean>();

  constructor(name: string, app: App, options: AdminResource) {
    this.name = name;
    this.app = app;
    this.options = options;
  }

  /**
   * Calls the provider. `useDataProvider` would answer with no records after `checkError` has
   * rejected, which could not be told from an empty list or a deleted row.
   */
  async ask<Data>(
    method: "getList" | "getOne" | "getMany" | "update" | "create" | "delete",
    params: object,
    signal?: AbortSignal,
  ): Promise<{ data: Data; total?: number; pageInfo?: { hasNextPage?: boolean } }> {
    const { provider, checkError } = this.app;
    signal?.throwIfAborted();
    try {
      const abortable = signal && provider.supportAbortSignal === true && { signal };
      const send = provider[method] as (name: string, params: object) => Promise<{ data: Data }>;
      const answer = await send.call(provider, this.name, { ...params, ...abortable });
      const id = ([answer?.data].flat()[0] as RaRecord | undefined)?.id;
      if (id !== undefined) this.idType = typeof id === "number" ? "number" : "string";
      return answer;
    } catch (thrown) {
      signal?.throwIfAborted();
      const error: object =
        Object(thrown) === thrown ? (thrown as object) : new Error(thrown as string);
      if (await checkError(thrown)) refusals.add(error);
      throw error;
    }
  }
}

export function statusOf(thrown: unknown): number | undefined {
  const { status, response } = Object(thrown) as { status?: number; response?: Response };
  return status ?? response?.status;
}

/** Asking in another way helps with a provider's quirk, but not once the person was turned away. */
export function rethrowIfFinal(thrown: unknown, signal: AbortSignal | undefined): void {
  const status = statusOf(thrown);
  if (signal?.aborted || refusals.has(thrown as object) || status === 401 || status === 403)
    throw thrown;
}

/** Like `map`, with a few requests at a time. After a failure, no more are started. */
export async function mapRequests<Item, Result>(
  items: readonly Item[],
  request: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  await sixAtATime([...items.entries()], async ([index, item]) => {
    results[index] = await request(item);
  });
  return results;
}
