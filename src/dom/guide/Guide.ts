import {
  type AnyAction,
  clip,
  type Host,
  recordTypeOf,
  rowIdOf,
  simpleParams,
} from "../../core/host.js";
import { builtIn } from "../builtIn.js";
import { accessibleName } from "../describe.js";
import { outlinedFor } from "../highlight.js";
import { listen } from "../listen.js";
import { isOwnUi } from "../ownUi.js";
import { targetOf } from "../tree.js";
import { isInvisible } from "../visibility.js";
import { findRow } from "./findRow.js";
import { showElement } from "./showElement.js";

const MAX_NAME = 100;

const WORDS = {
  en: { title: "Show where something is", sentence: "Show where something is." },
  zh: { title: "指出所在位置", sentence: "指出页面上的位置。" },
};

interface Subject {
  action?: string;
  record?: string;
  type?: string;
  field?: string;
}

interface Target {
  element: HTMLElement;
  is: "control" | "form" | "field" | "row";
  /** What it is called on the page. A row's control has none, since it may quote what is not exposed. */
  name?: string;
}

/** Declares `point_at`, and holds the outline that it leaves on the page. */
export class Guide {
  readonly declaration: AnyAction = {
    ...builtIn({ name: "pointAt", ownsParams: true, words: WORDS }),
    id: "point_at",
    desc: "Show the person where something is. It scrolls to a tool's control or to a record's row and outlines it, and operates nothing. Use it when they ask where or how to do something themselves. Only the last outline stays. Name the thing in your reply too, since not everyone can see it.",
    kind: "read",
    params: simpleParams({
      action: { type: "string", description: "The name of the tool whose control to show" },
      field: { type: "string", description: "For a form's tool, the param whose field to show" },
      record: { type: "string", description: "A record's id. Without action, its row is shown" },
      type: { type: "string", description: "The record's type" },
    }),
    run: (subject) => this.#point(subject),
  };

  readonly #host: Host;
  #stops: (() => void)[] = [];

  constructor(host: Host) {
    this.#host = host;
  }

  readonly clear = (): void => this.#stops.splice(0).forEach((stop) => stop());

  #point(subject: Subject): { outlined: Target["is"]; name?: string } {
    this.clear();
    const { element, is, name } = this.#find(subject);
    const shown = showElement(element);
    if (typeof shown === "string") throw new Error(`The ${is} ${shown}, so nothing was outlined`);
    this.#stops = [
      shown,
      // It stays while the person reads the reply, answers it, or moves there with the keyboard.
      listen([document, element.ownerDocument], ["click", "input", "keydown"], (event) => {
        const { key = "Escape" } = event as Partial<KeyboardEvent>;
        if (key === "Escape" && !isOwnUi(targetOf(event))) this.clear();
      }),
      // A prompt outlines its own subject in the same way.
      this.#host.onCall(({ timeline }) => timeline.at(-1)?.state === "confirm" && this.clear()),
    ];
    return { outlined: is, ...(name && { name: clip(name, MAX_NAME) }) };
  }

  #find({ action, record, type, field }: Subject): Target {
    if (action === undefined) {
      if (record === undefined) throw new Error("Give an action, a record or both");
      return this.#row(record, type);
    }
    const owners = [...this.#host.ownersOf(action)];
    const [first] = owners;
    if (!first) throw new Error(`The page has no tool "${action}" now`);
    const ofRow = owners.filter(({ declared }) => (rowIdOf(declared.record) ?? record) === record);
    const targets = (record === undefined ? owners : ofRow).flatMap(({ declared, element }) =>
      element?.elementOf() ? { port: element, isOfRow: declared.record !== undefined } : [],
    );
    // With no record, any row's control shows the person the way, and best one that is in view.
    const shown = targets.filter(({ port }) => isShown(port.elementOf() as HTMLElement));
    const inView = shown.find(({ port }) => isInWindow(port.elementOf() as HTMLElement));
    const target = inView ?? shown[0] ?? targets[0];
    if (target) {
      const { port, isOfRow } = target;
      const element = port.elementOf(field);
      if (!element) throw new Error(`The form shows no field "${field}"`);
      const is = !port.isForm ? "control" : field === undefined ? "form" : "field";
      return { element, is, ...(!isOfRow && { name: accessibleName(element) }) };
    }
    if (record !== undefined) return this.#row(record, type ?? recordTypeOf(first.declared));
    throw new Error(`"${action}" has no control on the page. Tell the person in words`);
  }

  #row(id: string, type: string | undefined): Target {
    const element = findRow(this.#host, document, id, type);
    if (element) return { element, is: "row" };
    throw new Error(
      `It is not known where the page shows record "${id}". Tell the person in words`,
    );
  }
}

function isShown(element: HTMLElement): boolean {
  return !isInvisible(outlinedFor(element));
}

function isInWindow(element: HTMLElement): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}
