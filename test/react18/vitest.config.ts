import { fileURLToPath } from "node:url";
import { sourceAliases } from "../../scripts/entries.ts";
import { nodeConfig } from "../nodeConfig.ts";
import { FOLDER } from "./resolve.js";

const modules = fileURLToPath(new URL("node_modules/", FOLDER));
const react18 = { find: /^(react(?:-dom)?)(?=\/|$)/, replacement: `${modules}$1` };

// Every React test that runs in Node, on this folder's React 18.
export default nodeConfig(
  { resolve: { alias: [...sourceAliases, react18] }, only: ["alone", "dom"] },
  {
    setupFiles: ["test/react18/setup.ts"],
    execArgv: ["--import", new URL("redirect.js", import.meta.url).href],
  },
);
