import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModel } from "ai";
import { loadEnv } from "vite";

const NAMES = ["SUREHAND_BASE_URL", "SUREHAND_API_KEY", "SUREHAND_MODEL"];

export interface Provider {
  baseURL: string;
  apiKey: string;
  model: string;
}

/** The provider that the environment, or else `.env`, names. An empty variable counts as unset. */
export function readProvider(mode: string, envDir: string | false): Provider | undefined {
  const env = loadEnv(mode, envDir, NAMES);
  const values = NAMES.map((name) => env[name]?.trim() ?? "");
  const missing = NAMES.filter((_, i) => values[i] === "");
  if (missing.length === NAMES.length) return undefined;
  if (missing.length > 0) {
    throw new Error(
      `Missing ${missing.join(" and ")}. Set all three variables of .env.example to use a model, or none for the scripted model.`,
    );
  }

  const [baseURL, apiKey, model] = values as [string, string, string];
  if (!/^https?:\/\//i.test(baseURL) || !URL.canParse(baseURL)) {
    throw new Error("SUREHAND_BASE_URL must be a URL that starts with http:// or https://.");
  }
  const { pathname, username, password } = new URL(baseURL);
  if (/\/chat\/completions\/?$/.test(pathname))
    throw new Error("SUREHAND_BASE_URL must end before /chat/completions.");
  if (username || password)
    throw new Error("SUREHAND_BASE_URL must not hold a user name or a password.");
  if (/[^ -~]/.test(apiKey))
    throw new Error(
      "SUREHAND_API_KEY has a line break, or another character that no header can carry.",
    );
  return { baseURL, apiKey, model };
}

export function modelOf({ baseURL, apiKey, model }: Provider): LanguageModel {
  // Without `includeUsage`, most providers leave the tokens out of a stream.
  return createOpenAICompatible({ name: "provider", baseURL, apiKey, includeUsage: true })(model);
}
