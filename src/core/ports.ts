import type { CallContext } from "../../machines/call.types.js";
import type { JsonObject } from "../../machines/json.js";
import type { Reply } from "../../machines/submission.types.js";
import type { Timeouts } from "../../machines/timeouts.js";
import type { Rejection } from "./actions/codedError.js";
import type { AnyAction, Args } from "./actions/declaration.js";
import type { ElementInfo, ScopeInfo } from "./actions/listing.types.js";
import type { UnsavedValue } from "./executor.types.js";
import type { Entry } from "./history/history.js";

/** Marks our panels, and a user's own chat. Nothing inside counts as a cover, a modal or a use of the app. */
export const OWN_UI = "data-surehand-ui";

/** Runs `work` and renders the updates that it schedules before returning. */
export type Flush = <Result>(work: () => Result) => Result;

/** How the core learns of a UI's commits. `AgentProvider` fills it. */
export interface UiPort {
  /** Where the UI is shown. A flow looks there for elements that are loading. */
  document?: Document;
  /** A class component of the React root, from which `usePages` finds the error boundaries. */
  landmark?: { readonly current: object | null };
  /** Whether a transition is pending or, if `withFallbacks`, a Suspense boundary shows its fallback. */
  isLoading?: (withFallbacks: boolean) => boolean;
  flush: Flush;
  /** Renders the updates that an async `run` has scheduled outside `flush`. */
  catchUp: () => void;
  /** Calls `done` once all that is scheduled now has been committed. Returns a way to stop waiting. */
  whenCommitted: (done: () => void) => () => void;
}

/** A write whose `run` is about to be called. */
export interface RunStart {
  declared: AnyAction;
  facts: CallContext;
  args: Args;
  /** What `sets` gave. */
  values: JsonObject | undefined;
}

/** A caller's record of one of its calls, which outlasts the page. */
export interface Journal {
  /** The `callId` of the same call from another page, if that may have taken effect. */
  earlierTry: string | undefined;
  /** It gives false if the start could not be recorded, which cancels the call. */
  noteStart: (start: RunStart) => boolean;
}

/** A call and its parents, each with the unsaved values that its prompt showed. */
export type Lineage = readonly { entry: Entry; agreed: readonly UnsavedValue[] }[];

/** What a call is about to do, for `src/dom` to say which unsaved values that puts at risk. */
export interface Intent {
  declared: AnyAction;
  element: ElementPort | undefined;
  args: Args;
  rows: Iterable<string>;
  /** It gives nothing for a row that has yet to be fetched. */
  fieldsOf: (row: string) => JsonObject | undefined;
  parents: Lineage;
}

/** What an element tool or a form tool would do with a form. */
export interface FormUse {
  /** The `<form>`, or the field itself if it is in none. */
  form: HTMLElement;
  submits: boolean;
  sets: [control: Element, value: unknown][];
}

/** A click or a key that is not known to submit a form, although its handler may save one. */
export interface Press {
  element: HTMLElement;
  key: string | undefined;
  /** What the tool's id and description say that it does. */
  purpose?: string;
}

/** What a call offers to the form that it submits. */
export interface Submitting {
  /** Says that the submission starts now, so that earlier requests are not taken for its save. */
  begin: () => void;
  /** Whether it has sent a request since then, and whether one of those has yet to be answered. */
  hasSent: () => boolean;
  isPending: () => boolean;
  follow: (submission: Submission) => void;
}

/** A form that a call has submitted. */
export interface Submission {
  readonly form: HTMLFormElement;
  /** Called when a request has ended, before the app hears of it. */
  noteAnswer: () => void;
  isAtWork: () => boolean;
  /** Whether this error is from the app's own handler, and not from a driver. */
  hasThrown: (thrown: unknown) => boolean;
  /** Waits for the form to show the server's answer, with a refusal's `status`. Returns a way to stop waiting. */
  awaitAnswer: (
    reply: Reply,
    status: number | undefined,
    done: (rejection: Rejection | undefined) => void,
  ) => () => void;
  /** Looks again, while the call waits for its expectation. The last look also counts weaker signs. */
  rejection: (isLastLook: boolean) => Rejection | undefined;
}

/** The words for why a person could not use an element. Each takes the names of elements. */
export interface Obstacles {
  notRendered: (what: "element" | "form") => string;
  noTarget: (target: string, element: string, isValid: boolean) => string;
  mistake: (problem: string) => string;
  /** These complete a sentence that begins with the element's name. */
  detached: string;
  hidden: (by?: string) => string;
  behindModal: (modal: string) => string;
  inert: (inside?: string) => string;
  disabled: (by?: string) => string;
  readOnly: string;
  inFrame: (frame: string, cause: string) => string;
  takesNoText: string;
  notCheckable: string;
  noOptions: string;
  noForm: string;
  /** A whole sentence. */
  submitDisabled: (button: string) => string;
}

/** What the page shows for a param that was made from one of its controls. */
export interface ParamWords {
  label: string;
  options?: { value: string; text: string }[] | undefined;
  maxLength?: number | undefined;
  isDate?: boolean;
}

/** How the core learns of an element tool's control. `src/dom` fills it. */
export interface ElementPort {
  readonly isForm?: boolean;
  /** Adds what follows from the element, such as a select's options, to the declaration. */
  complete: (declared: AnyAction) => AnyAction;
  describe: () => ElementInfo;
  /** Why a person could not use the element. A terse answer may leave elements unnamed. */
  obstacle: (isTerse?: boolean, words?: Obstacles) => string | undefined;
  /** By the param's name. A prompt shows these in place of the schema's notes for the model. */
  paramWords: () => Record<string, ParamWords>;
  /** Scrolls the element into view, and says what then covers or clips it. */
  reach: () => string | undefined;
  /** Carries out the primitive. It returns what `run` would: the data, or a promise of it. */
  interact: (
    args: Args,
    signal: AbortSignal,
    ui: UiPort | undefined,
    timeouts: Timeouts,
    warn: (warning: string) => void,
    lineage: Lineage,
    submitting: Submitting,
  ) => unknown;
  /** It gives nothing for a control that neither fills in nor submits a form. */
  formUse?: (args: Args) => FormUse | undefined;
  pressOf?: (args: Args) => Press | undefined;
  /** What a declared form holds, while it is shown. */
  readForm?: () => { values: JsonObject; unsaved: boolean } | undefined;
  /** Whether a declared form has unsaved changes, even while it is hidden. */
  hasUnsavedChanges?: () => boolean;
  /** The control or the form, or the field of that form which has this param. */
  elementOf: (param?: string) => HTMLElement | undefined;
  /** The controls that a call can operate: of a form, its fields and its submit button. */
  controls: () => HTMLElement[];
  /** Outlines the element until the returned function is called. */
  highlight: () => () => void;
  /** Outlines the element for a moment. */
  flash: () => void;
}

/** How the core learns of the messages that a page shows during a call. `useNotices` fills it. */
export interface NoticesPort {
  watch: () => NoticeWatch;
}

export interface NoticeWatch {
  /** The messages since the watch began, oldest first. */
  read: () => string[];
  stop: () => void;
}

export interface ScopesPort {
  list: () => ScopeInfo[];
}
