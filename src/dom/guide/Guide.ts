import { type AnyAction, type Host, recordTypeOf, rowIdOf, simpleParams } from "../../core/host.js";
import { builtIn } from "../builtIn.js";
import { highlight } from "../highlight.js";
import { listen } from "../listen.js";
import { isBehind } from "../modal.js";
import { isOwnUi } from "../ownUi.js";
import { currentModal } from "../rules/currentModal.js";
import { reach, surfaceOf } from "../rules/reach.js";
import { targetOf } from "../tree.js";
import { hiddenBy } from "../visibility.js";
import { findRow } from "./findRow.js";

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
}

/** Declares `point_at`, and holds the outline that it leaves on the page. */
export class Guide {
  readonly declaration: AnyAction = {
    ...builtIn({ name: "pointAt", ownsParams: true, words: WORDS }),
    id: "point_at",
    desc: "Show the person where something is. It scrolls to a tool's control or to a record's row and outlines it, and operates nothing. Use it when they ask where or how to do something themselves.",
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

  #point(subject: Subject): { outlined: Target["is"] } {
    const { element, is } = this.#find(subject);
    const obstacle = whyUnseen(element);
    if (obstacle) throw new Error(`The ${is} ${obstacle}, so nothing was outlined`);
    this.clear();
    this.#stops = [
      highlight(element),
      // It stays while the person reads the reply, or answers it.
      listen([element.ownerDocument], ["click", "keydown"], (event) => {
        if (!isOwnUi(targetOf(event))) this.clear();
      }),
    ];
    return { outlined: is };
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
    const ports = (record === undefined ? owners : ofRow).flatMap(({ element }) => element ?? []);
    // With no record, any row's control shows the person the way.
    const port = ports.find((it) => isShown(it.elementOf())) ?? ports[0];
    const element = port?.elementOf();
    if (port && element) {
      if (!port.isForm) return { element, is: "control" };
      const part = port.elementOf(field);
      if (!part) throw new Error(`The form shows no field "${field}"`);
      return { element: part, is: field === undefined ? "form" : "field" };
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

function isShown(element: HTMLElement | undefined): boolean {
  return element !== undefined && !hiddenBy(element);
}

/** Scrolls to the element. One that is disabled can still be pointed at, although it may take no pointer. */
function whyUnseen(element: HTMLElement): string | undefined {
  if (hiddenBy(element)) return "is hidden";
  const modal = currentModal(element.ownerDocument);
  if (modal && isBehind(element, modal)) return "is behind an open dialog";
  const surface = surfaceOf(element);
  surface.scrollIntoView?.({ block: "center", inline: "nearest", behavior: "instant" });
  if (getComputedStyle(surface).pointerEvents === "none") return undefined;
  return reach(element) && "is covered, or out of sight";
}
