import { getToolName, isToolUIPart, type UIMessage } from "ai";
import {
  type AnyAction,
  createVault,
  type Host,
  isObject,
  MASK,
  secretParamsOf,
} from "../../core/host.js";
import { receiptOf, type ToolPart } from "../turn.js";

type Part = UIMessage["parts"][number];

/** The conversation with every sensitive value masked, wherever the person or the model repeated it. */
export function withoutSecrets(
  messages: UIMessage[],
  host: Host,
  declarationOf: (toolName: string) => AnyAction | undefined,
): UIMessage[] {
  // The executor knows only the secrets of calls that it has looked up since the page was loaded.
  const own = createVault(host.page);
  for (const part of messages.flatMap(({ parts }) => parts).filter(isToolUIPart)) {
    const action = declarationOf(getToolName(part));
    if (action && isObject(part.input)) own.learn(part.input, action, part);
  }

  function mask<Value>(value: Value): Value {
    if (value === undefined) return value;
    return JSON.parse(JSON.stringify(value), (key, inner: unknown) => {
      if (typeof inner === "string" || typeof inner === "number") return maskLeaf(inner, key);
      if (!isObject(inner)) return inner;
      return Object.fromEntries(Object.entries(inner).map(([name, it]) => [maskLeaf(name), it]));
    }) as Value;
  }

  function maskLeaf(leaf: string | number, key?: string): string | number {
    const masked = own.mask(leaf, key);
    return host.page.secrets.vault?.mask(masked, key) ?? masked;
  }

  function inputOf(part: ToolPart): unknown {
    const sensitive = secretParamsOf(declarationOf(getToolName(part)));
    const receipt = receiptOf(part);
    const isInvalid = receipt?.ok === false && receipt.error.code === "INVALID_PARAMS";
    // In arguments that were cut off or misnamed, a secret could be anywhere.
    const isUnread = part.state === "input-streaming" || part.state === "output-error";
    if (!isObject(part.input) || isUnread || (isInvalid && sensitive.length > 0)) return {};
    const named = sensitive.filter((name) => Object.hasOwn(part.input as object, name));
    return { ...mask(part.input), ...Object.fromEntries(named.map((name) => [name, MASK])) };
  }

  function maskPart(part: Part): Part[] {
    if (part.type === "text") return [{ ...part, text: mask(part.text) }];
    // Thinking is signed, so it cannot be sent back with a change.
    if (part.type === "reasoning") return mask(part.text) === part.text ? [part] : [];
    if (isToolUIPart(part)) {
      const { output, errorText } = mask({ output: part.output, errorText: part.errorText });
      return [{ ...part, input: inputOf(part), rawInput: undefined, output, errorText } as Part];
    }
    return "data" in part ? [{ ...part, data: mask(part.data) }] : [part];
  }

  return withoutUnreadRequests(messages, host).map((message) => ({
    ...message,
    parts: message.parts.flatMap(maskPart),
  }));
}

/** A secret in the person's words is recognised only by the call that follows, so these must wait for a reply. */
function withoutUnreadRequests(messages: UIMessage[], host: Host): UIMessage[] {
  const takesSecrets = host
    .actions()
    .some(({ id }) =>
      [...host.ownersOf(id)].some(({ declared }) => secretParamsOf(declared).length),
    );
  if (!takesSecrets) return messages;
  const isReply = (part: Part): boolean =>
    isToolUIPart(part)
      ? part.state !== "input-streaming"
      : part.type === "text" && part.state !== "streaming";
  const last = messages.findLastIndex(({ role, parts }) => role !== "user" && parts.some(isReply));
  return messages.slice(0, last + 1);
}
