import { mkdtemp, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, type Rolldown } from "vite";
import manifest from "../package.json" with { type: "json" };

export interface Bundle {
  /** The sum of all its chunks after gzip, in bytes. */
  size: number;
  /** The modules that have code in it, heaviest first, in characters before minification. */
  modules: [name: string, length: number][];
  /** The code of all its chunks, with their imports of the peers. */
  code: string;
}

export interface Bundler {
  /** Bundles an app's source for production, with the package's dependencies and without its peers. */
  bundle: (app: string) => Promise<Bundle>;
  close: () => Promise<void>;
}

const root = fileURLToPath(new URL("..", import.meta.url));
const PEERS = new RegExp(`^(${Object.keys(manifest.peerDependencies).join("|")})($|/)`);

/** Builds the package afresh in a temporary folder, so that a stale `dist` is never measured. */
export async function openBundler(): Promise<Bundler> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "surehand-size-")));
  const dist = join(folder, "dist");
  await build({ root, logLevel: "warn", build: { outDir: dist, emptyOutDir: true } });
  await writeFile(join(folder, "package.json"), JSON.stringify(manifest));
  await symlink(join(root, "node_modules"), join(folder, "node_modules"), "junction");

  async function bundle(app: string): Promise<Bundle> {
    await writeFile(join(folder, "app.js"), app);
    const { output } = (await build({
      root: folder,
      configFile: false,
      logLevel: "warn",
      // Vite follows the caller's NODE_ENV, which a test runner sets.
      resolve: { conditions: ["module", "browser", "production"] },
      define: { "process.env.NODE_ENV": '"production"' },
      build: {
        write: false,
        rolldownOptions: {
          input: join(folder, "app.js"),
          preserveEntrySignatures: "allow-extension",
          external: PEERS,
          checks: { moduleLevelDirective: false },
        },
      },
    })) as Rolldown.RolldownOutput;
    const chunks = output.filter((file) => file.type === "chunk");
    return {
      size: chunks.reduce((total, { code }) => total + gzipSync(code).length, 0),
      code: chunks.map(({ code }) => code).join("\n"),
      modules: chunks
        .flatMap(({ modules }) => Object.entries(modules))
        .map(([id, { renderedLength }]): [string, number] => [
          relative(id.startsWith(dist) ? dist : root, id),
          renderedLength,
        ])
        .filter(([, length]) => length > 0)
        .toSorted((a, b) => b[1] - a[1]),
    };
  }

  return { bundle, close: () => rm(folder, { recursive: true }) };
}
