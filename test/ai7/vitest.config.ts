import { fileURLToPath } from "node:url";
import { nodeConfig } from "../nodeConfig.ts";

/** The SDK is looked up from this folder, whichever of our files imports it. */
const sdk7 = {
  name: "ai-sdk-7",
  enforce: "pre",
  resolveId(id, _importer, options) {
    if (/^(ai(\/|$)|@ai-sdk\/)/.test(id)) {
      return this.resolve(id, fileURLToPath(import.meta.url), options);
    }
  },
};

// Every test of the gateway, the assistant and evaluations that runs in Node, on this folder's AI SDK 7.
export default nodeConfig(
  { plugins: [sdk7], folders: "{gateway,assistant,providers,evals}" },
  { setupFiles: ["test/ai7/setup.ts"] },
);
