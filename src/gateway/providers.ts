import type {
  LanguageModel,
  ModelMessage,
  ProviderMetadata as ProviderOptions,
  SystemModelMessage,
  ToolSet,
} from "ai";

/** What `streamText` is asked. */
export interface Prompt {
  model: LanguageModel;
  system: SystemModelMessage;
  messages: ModelMessage[];
  tools: ToolSet;
  providerOptions: ProviderOptions;
}

type Part = Exclude<ModelMessage["content"], string>[number];

// Bedrock refuses a cache point for any other model.
const CACHES_ON_CONVERSE = /claude-(?!v2|instant|3-(opus|sonnet|haiku|5-sonnet))/;
// Mistral, Mixtral, Devstral and their like, wherever they are served.
const MISTRAL = /[sx]tral(?![a-z])/i;

/** Adds what this model's provider needs. The app's `providerOptions` win over ours, key by key. */
export function fitToProvider(prompt: Prompt): Prompt {
  const { model } = prompt;
  const { provider, modelId } =
    typeof model === "string" ? { provider: "gateway", modelId: model } : model;
  const isResponses = provider.endsWith(".responses");
  let fitted = prompt;

  if (provider === "amazon-bedrock") {
    const mark = CACHES_ON_CONVERSE.test(modelId) ? { type: "default" } : undefined;
    fitted = withCacheMarks(
      withDefault(fitted, "bedrock", "cachePoint", mark),
      "bedrock",
      "cachePoint",
    );
  } else {
    // The other providers cache a repeated start without being asked.
    fitted = withDefault(fitted, "anthropic", "cacheControl", { type: "ephemeral" });
    // Only Anthropic's own API is known to take this for the request as a whole.
    if (/(bedrock|vertex).*anthropic/i.test(provider)) {
      fitted = withCacheMarks(fitted, "anthropic", "cacheControl");
    }
  }
  if (provider.includes("bedrock") && !isResponses) fitted = withoutStrict(fitted);

  if (isResponses || (provider === "gateway" && modelId.startsWith("openai/"))) {
    // Azure's adapter reads its own key if there is one, and then ignores OpenAI's.
    const key = provider.includes("azure") && prompt.providerOptions.azure ? "azure" : "openai";
    // Stored items expire, and do not exist at all for an account with zero retention.
    fitted = withDefault(fitted, key, "store", false);
    if (fitted.providerOptions[key]?.store === false) fitted = withoutStoredItems(fitted);
  }

  if (MISTRAL.test(`${provider} ${modelId}`)) return withCallIds(fitted, /^[a-zA-Z0-9]{9}$/);
  return modelId.includes("claude") ? withCallIds(fitted, /^[\w-]{1,64}$/) : fitted;
}

/** Sets an option that the app has not set. The app's `null` leaves it out. */
function withDefault(
  prompt: Prompt,
  key: string,
  name: string,
  ours: ProviderOptions[string][string],
): Prompt {
  const { [name]: value = ours, ...others } = prompt.providerOptions[key] ?? {};
  const options = value === null || value === undefined ? others : { ...others, [name]: value };
  return { ...prompt, providerOptions: { ...prompt.providerOptions, [key]: options } };
}

/**
 * Moves a caching option from the request to three places in it: the end of the system text, which
 * other conversations share, where the previous request ended, and where this one does.
 */
function withCacheMarks(prompt: Prompt, key: string, name: string): Prompt {
  const { [name]: mark, ...others } = prompt.providerOptions[key] ?? {};
  if (!mark) return prompt;
  const providerOptions = { [key]: { [name]: mark } };
  const ends = prompt.messages.filter(({ role }) => role !== "assistant").slice(-2);
  return {
    ...prompt,
    system: { ...prompt.system, providerOptions },
    messages: prompt.messages.map((it) => (ends.includes(it) ? { ...it, providerOptions } : it)),
    providerOptions: { ...prompt.providerOptions, [key]: others },
  };
}

/** Bedrock is not strict unless asked, and its adapter warns of the field once for each tool. */
function withoutStrict(prompt: Prompt): Prompt {
  const tools: ToolSet = Object.create(null);
  for (const [name, tool] of Object.entries(prompt.tools)) {
    tools[name] = { ...tool, strict: undefined };
  }
  return { ...prompt, tools };
}

/**
 * A reply whose reasoning did not come back encrypted is only in OpenAI's store. The reasoning is
 * left out, and so are the ids of the other items, which would be refused without it.
 */
function withoutStoredItems(prompt: Prompt): Prompt {
  const metadataOf = (part: Part): ProviderOptions[string][] =>
    Object.values(("providerOptions" in part && part.providerOptions) || {});

  return mapParts(prompt, (part, parts) => {
    const isEncrypted = parts.flatMap(metadataOf).some((it) => it.reasoningEncryptedContent);
    if (isEncrypted || !("providerOptions" in part)) return [part];
    if (part.type === "reasoning") return [];
    const entries = Object.entries(part.providerOptions ?? {}).map(([key, fields]) => [
      key,
      { ...fields, itemId: undefined },
    ]);
    return [{ ...part, providerOptions: Object.fromEntries(entries) }];
  });
}

/** Numbers the calls whose ids the model would refuse: those renamed here, or made by another model. */
function withCallIds(prompt: Prompt, allowed: RegExp): Prompt {
  const ids = new Map<string, string>();
  return mapParts(prompt, (part) => {
    if (!("toolCallId" in part) || allowed.test(part.toolCallId)) return [part];
    const toolCallId = ids.get(part.toolCallId) ?? `sh${String(ids.size).padStart(7, "0")}`;
    ids.set(part.toolCallId, toolCallId);
    return [{ ...part, toolCallId }];
  });
}

function mapParts(prompt: Prompt, map: (part: Part, parts: Part[]) => Part[]): Prompt {
  const messages = prompt.messages.map((message) => {
    if (typeof message.content === "string") return message;
    const parts: Part[] = message.content;
    return { ...message, content: parts.flatMap((part) => map(part, parts)) } as ModelMessage;
  });
  return { ...prompt, messages };
}
