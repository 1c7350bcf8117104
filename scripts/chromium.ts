import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

/** The Chromium named in `SUREHAND_CHROMIUM`, or else the first one on PATH. */
export function findChromium(env: NodeJS.ProcessEnv = process.env): string {
  const named = env.SUREHAND_CHROMIUM;
  if (named && !existsSync(named))
    throw new Error(`SUREHAND_CHROMIUM names ${named}, which does not exist.`);
  const folders = (env.PATH ?? "").split(delimiter);
  const found =
    named || NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (found) return found;
  throw new Error(
    "No Chromium was found on PATH. Install it (on Debian: apt-get install chromium), or set SUREHAND_CHROMIUM to its path.",
  );
}
