import type { Json } from "../../../machines/json.js";
import { type Host, readPage } from "../../core/host.js";
import type { Tool } from "../../core/index.js";

// Several of `read_page`'s own pages: enough to check the shape of things, and quick to render.
const SHOWN_CHARACTERS = 20_000;

export interface ModelView {
  tools: Tool[];
  sections: {
    records: Json[];
    state?: Json[];
    views?: Json[];
    scopes?: Json[];
    forms?: Json[];
    late?: Json[];
    resources?: Json[];
    types?: Json[];
  };
  /** How many entries did not fit. */
  left: number;
}

/** What a model is given, from the functions that give it. */
export function readModelView(host: Host): ModelView {
  const {
    matched = 0,
    nextOffset = 0,
    afterRecords = 0,
    ...sections
  } = readPage(host.page, {}, SHOWN_CHARACTERS);
  return {
    tools: host.tools(host.actions()).toSorted((a, b) => a.name.localeCompare(b.name)),
    sections: sections as ModelView["sections"],
    left: Number(matched) + Number(afterRecords) - Number(nextOffset),
  };
}
