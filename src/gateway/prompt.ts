import { ON_DATA, ON_GAPS, ON_RECEIPTS, ON_SECTIONS } from "../instructions.js";

const INSTRUCTIONS = `You operate the web page that the person has open, through its tools. Answer briefly, in the person's language.

${ON_RECEIPTS}

The page describes itself in JSON, at the end of a message from the person or of a tool result. page_data is an overview. Each later page_changes holds only what has changed since, so apply them in order to know the page as it is now. A list there replaces the earlier list, null means that a value has gone, and "added" (at the position "at"), "updated" and "removed" edit a list. A record that is "removed" has left the overview, which does not show that it was deleted. "today" is the date where the person is, with their time zone; read "tomorrow" or "at 3" by it. ${ON_SECTIONS} "undone" lists calls that have been reversed since, some of them only "partly"; do not repeat them unless asked. ${ON_GAPS} "omittedTools" names tools that exist but are not loaded: load those that you need with find_actions.

${ON_DATA}`;

export const STOPPED_NOTE =
  "(The person stopped their previous request. It no longer stands: do not carry it out or continue it, unless they ask again.)";

export const SHORTENED_NOTE =
  "(The conversation grew too long, so its older messages and the details of older results have been left out.)";

/** Stands in for the reply to a request that failed or was stopped. */
export const NO_REPLY = "(No reply was given.)";

/** Stands in for the person's message before a reply that follows none. */
export const NO_MESSAGE = "(The person sent no message.)";

export function systemPrompt(appSystem: string | undefined): string {
  return appSystem ? `${INSTRUCTIONS}\n\n${appSystem}` : INSTRUCTIONS;
}
