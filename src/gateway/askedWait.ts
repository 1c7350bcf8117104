import { layersOf } from "./diagnosis.js";

/** How long the provider has asked to be left alone, in milliseconds. */
export function askedWaitOf(error: unknown): number | undefined {
  const waits = layersOf(error).flatMap(({ responseHeaders, retryDelay }) => {
    const headers = (responseHeaders ?? {}) as Record<string, string | undefined>;
    const after = headers["retry-after"] || undefined;
    return [
      Number(headers["retry-after-ms"]),
      Number(after) * 1_000,
      /[a-z]/i.test(after ?? "") ? Date.parse(after as string) - Date.now() : NaN,
      // Gemini says it in the body, as "12s".
      parseFloat(retryDelay as string) * 1_000,
    ];
  });
  return waits.find((ms) => ms >= 0);
}
