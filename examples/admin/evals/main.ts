// `npm run eval`. Gives the suite a DOM, and loads it through Vite, as the page is loaded.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { createServer } from "vite";
import { builtinEnvironments } from "vitest/runtime";
import { sourceAliases } from "../../../scripts/entries.ts";
import { readProvider } from "../../chat/provider.ts";
import type { SuiteOptions } from "./suite.ts";

const USAGE = `Usage: npm run eval -- [options]

  --runs <number>  How often each job is run. The default is 1.
  --only <text>    Only the jobs whose name contains this text. It may be repeated.
  --json <file>    Also writes the model's report to this file.
  --scripted       Plays the scripted model, although .env names a model.`;

const pathTo = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

function readOptions(): SuiteOptions {
  const { values } = parseArgs({
    options: {
      runs: { type: "string", default: "1" },
      only: { type: "string", multiple: true, default: [] },
      json: { type: "string" },
      scripted: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  const { runs, only, json, scripted, help } = values;
  if (help) exit(0, USAGE);
  if (!/^[1-9]\d*$/.test(runs)) throw new Error("--runs must be a whole number, from 1.");
  const provider = scripted ? undefined : readProvider("development", pathTo("../../.."));
  if (json && !provider) throw new Error("--json needs a model in .env. A script is not measured.");
  return { runs: Number(runs), only, json, provider };
}

function exit(code: number, message: string): never {
  console[code === 0 ? "log" : "error"](message);
  process.exit(code);
}

let options: SuiteOptions;
try {
  options = readOptions();
} catch (thrown) {
  exit(2, `${(thrown as Error).message}\n\n${USAGE}`);
}

console.log("Loading the admin example.\n");
// As the page is deployed. React and MUI also render much faster that way.
process.env.NODE_ENV = "production";
const vite = await createServer({
  configFile: false,
  root: pathTo(".."),
  cacheDir: pathTo("../../../node_modules/.vite/eval"),
  resolve: { alias: sourceAliases },
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, hmr: false, ws: false, watch: null },
});
await builtinEnvironments.jsdom.setup(globalThis, {});
const { runSuite } = (await vite.ssrLoadModule(pathTo("suite.ts"))) as typeof import("./suite.ts");
// The timers of react-admin's cache would keep Node running for minutes.
process.exit((await runSuite(options)) ? 0 : 1);
