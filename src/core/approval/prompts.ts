import type { RecordInfo } from "../actions/listing.types.js";
import { attempt } from "../attempt.js";
import type { ConfirmRequest } from "../executor.types.js";
import { messageOf } from "../json/text.js";

type Handler = (request: ConfirmRequest) => unknown;

/** Says that an open request is out of date, and gives its record as it is now. */
export interface PromptChange {
  record: RecordInfo | undefined;
}

interface OpenPrompt {
  request: ConfirmRequest;
  change: () => PromptChange | undefined;
  onImpossible: (why: string) => void;
  heldBy?: Handler | undefined;
}

/** Who asks the person. One request is shown at a time. A handoff lets other calls go on, so a later request may cover it. */
export interface Prompts {
  /** A fallback answers only while there is no other handler. */
  addHandler: (handler: Handler, isFallback?: boolean) => () => void;
  ask: (prompt: OpenPrompt) => void;
  /** `answer` sees each request first, and returns whether an earlier approval has answered it. */
  cover: (answer: (request: ConfirmRequest) => boolean) => () => void;
  /** Closes the request with this signal, and shows the one that it covered again. */
  close: (signal: AbortSignal) => void;
  open: () => OpenPrompt | undefined;
  /** Ends an open request whose handler has gone with no other to take it over. */
  abandonIfUnheld: () => void;
}

const NOBODY =
  "the action needs a person's approval, and nothing on the page can ask (render <ConfirmPrompt /> or call executor.onConfirm)";

export function createPrompts(): Prompts {
  const handlers: Handler[] = [];
  const stack = new Map<AbortSignal, OpenPrompt>();
  const covers = new Set<(request: ConfirmRequest) => boolean>();
  let open: OpenPrompt | undefined;

  function deliver(prompt: OpenPrompt): void {
    const handler = (prompt.heldBy = handlers.at(-1));
    attempt(
      () => handler?.(prompt.request),
      () => {},
      (thrown) => prompt.onImpossible(`the confirmation handler threw: ${messageOf(thrown)}`),
    );
  }

  function ask(prompt: OpenPrompt): void {
    if ([...covers].some((answer) => answer(prompt.request))) return;
    if (handlers.length === 0) return prompt.onImpossible(NOBODY);
    stack.set(prompt.request.signal, (open = prompt));
    deliver(prompt);
  }

  function abandonIfUnheld(): void {
    if (open && !open.heldBy) open.onImpossible(NOBODY);
  }

  return {
    addHandler(given, isFallback) {
      const handler: Handler = (request) => given(request);
      if (isFallback) handlers.unshift(handler);
      else handlers.push(handler);
      if (open && !open.heldBy) deliver(open);
      return () => {
        if (handlers.includes(handler)) handlers.splice(handlers.indexOf(handler), 1);
        if (open?.heldBy === handler) deliver(open);
      };
    },
    ask,
    cover(answer) {
      covers.add(answer);
      return () => covers.delete(answer);
    },
    close(signal) {
      stack.delete(signal);
      const top = [...stack.values()].at(-1);
      if (top === open) return;
      open = top;
      if (top) ask(top);
    },
    open: () => open,
    abandonIfUnheld,
  };
}
