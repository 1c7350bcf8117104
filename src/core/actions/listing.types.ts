import type { Json, JsonObject } from "../../../machines/json.js";
import type { ActionKind } from "./declaration.js";

/**
 * How an action reaches the app. A function tool is `"call"`.
 *
 * @example
 * const primitive: Primitive = "click";
 */
export type Primitive =
  | "call"
  | "flow"
  | "click"
  | "fill"
  | "select"
  | "check"
  | "press"
  | "hover"
  | "submit";

/**
 * How sure it is that the action reaches the right control. It says nothing of the result.
 *
 * @example
 * const isDoubtful = (fidelity: Fidelity) => fidelity === "low";
 */
export type Fidelity = "high" | "auto" | "low";

export interface ElementInfo {
  primitive: Primitive;
  fidelity: Fidelity;
  /** The control, such as `button#save "Save"`. Function tools and flows have none. */
  target?: string;
  /** The id of the scope that holds the control. */
  scope?: string;
}

/**
 * An action, as `describe()` lists it.
 *
 * @example
 * const usable: ActionInfo[] = executor.describe().actions.filter((action) => action.available);
 */
export interface ActionInfo extends ElementInfo {
  id: string;
  description: string;
  kind: ActionKind;
  /** A row action is available when one of its rows is. */
  available: boolean;
  reason?: string;
  inputSchema: JsonObject;
  /** Present for a row action: the type of its records, and how many rows the page has. */
  template?: { type?: string; rows: number };
  /** Its successful calls can be undone. */
  undo?: true;
}

/**
 * An exposed record, as the agent sees it.
 *
 * @example
 * const record: RecordInfo = { id: "t1", label: "Buy milk", fields: { done: false } };
 */
export interface RecordInfo {
  type?: string;
  id: string;
  label?: string;
  fields: JsonObject;
}

/**
 * A source of records that holds only part of its data.
 *
 * @example
 * const view: ViewInfo = { type: "order", view: { page: 2 }, loaded: 25, total: 10_000 };
 */
export interface ViewInfo {
  type?: string;
  /** `null` while loading. */
  view: Json;
  loaded: number;
  total?: number;
}

/**
 * A scope that `useScope` declares.
 *
 * @example
 * const active: ScopeInfo[] = executor.describe().scopes.filter((scope) => scope.active);
 */
export interface ScopeInfo {
  id: string;
  label: string;
  /** Whether this is the topmost modal's scope or, with no modal, the one with focus. */
  active: boolean;
}

/**
 * Everything that the page declares, uncut.
 *
 * @example
 * const { actions, records, state }: PageDescription = executor.describe();
 */
export interface PageDescription {
  actions: ActionInfo[];
  records: RecordInfo[];
  /** Present when some source is loading, or declares a `view` or a `total`. */
  views?: ViewInfo[];
  state: JsonObject;
  scopes: ScopeInfo[];
}

/**
 * An action, in the form that model SDKs take.
 *
 * @example
 * const tools: Tool[] = executor.tools();
 */
export interface Tool {
  name: string;
  description: string;
  inputSchema: JsonObject;
}
