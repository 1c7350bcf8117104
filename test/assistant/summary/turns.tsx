import { cleanup, screen } from "@testing-library/react";
import { StrictMode } from "react";
import { useAssistant } from "surehand/assistant";
import { endsWith, say, startChat, until } from "../chatting.tsx";
import { Shop } from "./shop.tsx";

const stored = { storageKey: "chat" };

/** Starts one turn of a scripted model. Each entry of `steps` is a call, or the calls of one reply. */
export async function startTurn(steps, shop = {}, { later = [], ...options } = {}) {
  const app = {};
  const replies = steps.map((it) => (it.name || it[0] ? { calls: [it].flat() } : it));
  const chat = await startChat(StrictMode, [...replies, "All done.", ...later], {
    ...stored,
    beside: <Shop app={app} {...shop} />,
    ...options,
  });
  say("Go");
  return { ...chat, app };
}

export async function turn(...given) {
  const chat = await startTurn(...given);
  await endsWith("All done.");
  return chat;
}

export async function reload(options) {
  cleanup();
  await startChat(StrictMode, [], { ...stored, ...options });
  await until(() => screen.getByText("Go"));
}

export const boxes = () => [...document.querySelectorAll(".sh-summary")];

/** A summary's sentences, and its lists by their titles. */
export function shown(box = boxes().at(-1)) {
  const textOf = (line) => {
    const copy = line.cloneNode(true);
    for (const detail of copy.querySelectorAll(".sh-summary-detail")) detail.prepend(" | ");
    return copy.textContent;
  };
  const parts = [...box.querySelectorAll(".sh-summary-part")].map((part) => [
    part.firstChild.textContent,
    [...part.querySelectorAll("li")].map(textOf),
  ]);
  const says = [...box.querySelectorAll(":scope > p, .sh-summary-foot p")].map(textOf);
  return { ...Object.fromEntries(parts), ...(says.length > 0 && { says }) };
}

export const rows = () => [...document.querySelectorAll(".sh-call")].map((it) => it.textContent);
export const statuses = ({ app }) => app.orders.map(({ status }) => status);

/** A panel of the app's own, which puts the latest result of `useAssistant` in `own`. */
export function Chat({ own, api, fetch }) {
  Object.assign(own, useAssistant({ api, fetch }));
  return null;
}
