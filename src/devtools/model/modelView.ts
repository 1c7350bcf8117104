import type { Json } from "../../../machines/json.js";
import { listTools } from "../../core/actions/listing.js";
import type { Tool } from "../../core/actions/listing.types.js";
import { readPage } from "../../core/actions/readPage.js";
import type { Page } from "../../core/page.js";

// Several of `read_page`'s own pages: enough to check the shape of things, and quick to render.
const SHOWN_CHARACTERS = 20_000;

export interface ModelView {
  tools: Tool[];
  sections: { records: Json[]; state?: Json[]; views?: Json[]; scopes?: Json[] };
  /** How many entries did not fit. */
  left: number;
}

/** What a model is given, from the functions that give it. */
export function readModelView(page: Page): ModelView {
  const { matched = 0, nextOffset = 0, ...sections } = readPage(page, {}, SHOWN_CHARACTERS);
  return {
    tools: listTools(page).toSorted((a, b) => a.name.localeCompare(b.name)),
    sections: sections as ModelView["sections"],
    left: Number(matched) - Number(nextOffset),
  };
}
