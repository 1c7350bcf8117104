import { type AnyAction, propertiesOf, READ_PAGE, schemaOfParams } from "../core/host.js";

/**
 * Marks an action that the library declares. Its description, summary and params are written for the
 * model, so the prompt and the devtools put it in their own words.
 */
export interface BuiltIn {
  name: "readPage" | "openPage" | "pointAt" | "showList" | "update" | "create" | "delete";
  /** Whether the library wrote its params, which the person cannot edit. */
  ownsParams?: boolean;
  /** What to call it, by the labels' `language`. An app without the action then has none of its words. */
  words?: Record<string, { title: string; sentence: string }>;
  /** Whether it leaves the page, and so loses what is unsaved in its forms. */
  leavesPage?: boolean;
  /** The app's own words for that loss. */
  unsavedSummary?: string | undefined;
}

const BUILT_IN = Symbol.for("surehand.builtIn");

/** To be spread into a declaration. */
export function builtIn(mark: BuiltIn): object {
  return { [BUILT_IN]: mark };
}

export function builtInOf(declared: AnyAction | undefined): BuiltIn | undefined {
  if (declared?.id === READ_PAGE) return { name: "readPage", ownsParams: true };
  return declared && (Reflect.get(declared, BUILT_IN) as BuiltIn | undefined);
}

/** Whether the library wrote all of the action's params, as it does for a control, a form and its own tools. */
export function hasOurParams(declared: AnyAction): boolean {
  const { ownsParams = false, leavesPage = false } = builtInOf(declared) ?? {};
  return !declared.params || ownsParams || leavesPage;
}

/** The params that the app has declared. The library adds those that name rows. */
export function appsParamsOf(declared: AnyAction): string[] {
  return hasOurParams(declared) ? [] : Object.keys(propertiesOf(schemaOfParams(declared.params)));
}
