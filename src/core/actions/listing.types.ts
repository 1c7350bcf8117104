import type { Json, JsonObject } from "../../../machines/json.js";
import type { ActionKind } from "./declaration.js";

/** How an action reaches the app. A function tool is `"call"`. */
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

/** How sure it is that the action reaches the right control. It says nothing of the result. */
export type Fidelity = "high" | "auto" | "low";

export interface ElementInfo {
  primitive: Primitive;
  fidelity: Fidelity;
  /** The control, such as `button#save "Save"`. Function tools and flows have none. */
  target?: string;
  /** The id of the region that holds the control. */
  scope?: string;
}

export interface ActionInfo extends ElementInfo {
  id: string;
  description: string;
  kind: ActionKind;
  /** A template is available when one of its rows is. */
  available: boolean;
  reason?: string;
  inputSchema: JsonObject;
  template?: { type?: string; rows: number };
  /** Its successful calls can be undone. */
  undo?: true;
}

export interface RecordInfo {
  type?: string;
  id: string;
  label?: string;
  fields: JsonObject;
}

/** A source of records that holds only part of its data. */
export interface ViewInfo {
  type?: string;
  /** `null` while loading. */
  view: Json;
  loaded: number;
  total?: number;
}

export interface ScopeInfo {
  id: string;
  label: string;
  /** Whether this is the topmost modal's region or, with no modal, the one with focus. */
  active: boolean;
}

export interface PageDescription {
  actions: ActionInfo[];
  records: RecordInfo[];
  /** Present when some source is loading, or declares a `view` or a `total`. */
  views?: ViewInfo[];
  state: JsonObject;
  scopes: ScopeInfo[];
}

export interface Tool {
  name: string;
  description: string;
  inputSchema: JsonObject;
}
