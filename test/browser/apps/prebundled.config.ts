import { basename, join } from "node:path";
import { loadConfigFromFile, mergeConfig } from "vite";

const example = process.env.SUREHAND_EXAMPLE;

// An example's own config, with the library pre-bundled as it is in an app that has installed it.
// Served from source, the library is about 400 more requests for each page that a test opens.
export default async (env) => {
  const { config } = await loadConfigFromFile(env, join(example, "vite.config.ts"));
  return mergeConfig(config, {
    cacheDir: `../../node_modules/.vite/${basename(example)}-prebundled`,
    optimizeDeps: {
      include: ["", "/react", "/devtools", "/assistant", "/webmcp", "/react-admin"].map(
        (it) => `surehand${it}`,
      ),
      // Vite would not notice that the library's source has changed.
      force: true,
    },
  });
};
