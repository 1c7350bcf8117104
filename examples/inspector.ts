import type { ExecutorOptions } from "surehand";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

/**
 * `?inspect` opens Stately's inspector. `?inspect=URL` opens a receiver of your own instead, on
 * loopback only: a link must not be able to send the page's calls to a stranger.
 */
export async function inspectorFromUrl(): Promise<ExecutorOptions["inspector"]> {
  const url = new URLSearchParams(location.search).get("inspect");
  if (url === null) return undefined;
  if (
    url &&
    !(
      URL.canParse(url) &&
      /^https?:$/.test(new URL(url).protocol) &&
      LOOPBACK.includes(new URL(url).hostname)
    )
  ) {
    console.error("?inspect takes no value, or the URL of a receiver on loopback.");
    return undefined;
  }
  const { createBrowserInspector } = await import("@statelyai/inspect");
  return createBrowserInspector(url ? { url } : {});
}
