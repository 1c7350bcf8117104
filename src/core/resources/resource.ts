import type { Condition } from "../query/query.js";
import type { UntypedFields } from "../records/handle.js";
import type { References } from "../records/source.js";
import type { Secrets } from "../secrets/secrets.js";

/** What `find` is asked for. */
export interface FindRequest {
  /** Text to search for. */
  query: string | undefined;
  /** Conditions on the names that `fields` returns, or on `id`. All must hold. */
  where: Condition[];
  /** A field, or `"-field"` for descending order. */
  sort: string | undefined;
  offset: number;
  limit: number;
}

// One plain interface, because TypeScript cannot infer `Item` from `get` through an intersection.
/**
 * How to read records from the server.
 *
 * @example
 * const orders: ResourceOptions<Order> = {
 *   type: "order",
 *   get: (ids, { signal }) => api.getOrders(ids, signal),
 *   fields: ({ status }) => ({ status }),
 * };
 */
export interface ResourceOptions<Item, Fields extends object = UntypedFields> {
  /** The type that `read_page` and `forRecords` name, such as `"order"`. */
  type: string;
  /** Fetches records by id, in any order. It leaves out the ids that do not exist. */
  get: (ids: string[], context: { signal: AbortSignal }) => PromiseLike<readonly Item[]>;
  /**
   * Fetches one page of the records that match. `total` counts the matches on all pages. If the
   * server does not count, give `hasMore`, which says whether another page follows.
   */
  find?: (
    request: FindRequest,
    context: { signal: AbortSignal },
  ) => PromiseLike<
    { items: readonly Item[] } & (
      | { total: number }
      | { total?: number | undefined; hasMore: boolean | undefined }
    )
  >;
  /** The only operators that `find` is sent in `where`. Other conditions are applied in the browser. */
  supports?: readonly Condition["op"][] | undefined;
  /** @default (item) => item.id */
  id?: (item: Item) => string | number;
  /** Names the record in receipts and prompts. */
  label?: (item: Item) => string;
  /** The only values of an item that the agent and the diff see. */
  fields: (item: Item) => Fields;
  /** Lets a query name a related field: `{ customer: "customer" }` allows `"customer.city"`. */
  references?: NoInfer<References<Fields>>;
}

/** One type of record on the server. A hook replaces its callbacks at each commit. */
export type Resource = ResourceOptions<unknown, object>;

/** What `find` is sent for one condition of a query. */
export interface Sent {
  where: Condition[];
  /** Otherwise `where` is wider than the condition, or empty. */
  isExact?: boolean | undefined;
}

/** What one `read_page` call on a resource works with. */
export interface Reading {
  resource: Resource;
  secrets: Secrets;
  signal: AbortSignal;
}
