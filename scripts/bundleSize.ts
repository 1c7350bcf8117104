import { mkdtemp, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, type Rolldown } from "vite";
import manifest from "../package.json" with { type: "json" };

interface Bundle {
  /** The entry and the chosen parts, and every chunk that they import statically. */
  chunks: Rolldown.OutputChunk[];
  /** Those, and the chunks that load on demand. */
  allChunks: Rolldown.OutputChunk[];
  folder: string;
}

const root = fileURLToPath(new URL("..", import.meta.url));

const APP = `
export { createExecutor } from "surehand";
export { AgentProvider, useAgentTool, useRecords } from "surehand/react";
`;

/**
 * What a typical app loads up front, in bytes after gzip: `createExecutor`, `AgentProvider`, `useAgentTool`
 * and `useRecords`, minified for production, with xstate and without React. `parts` names
 * on-demand chunks to count as well.
 */
export async function bundleSize(parts: string[] = []): Promise<number> {
  const { chunks } = await bundleApp(parts);
  return chunks.reduce((total, { code }) => total + gzipSync(code).length, 0);
}

/** The same bundle's modules, heaviest first, in characters before minification. */
export async function moduleSizes(): Promise<[name: string, size: number][]> {
  const { chunks, folder } = await bundleApp([]);
  return chunks
    .flatMap(({ modules }) => Object.entries(modules))
    .map(([id, { renderedLength }]): [string, number] => [
      relative(id.startsWith(folder) ? folder : root, id),
      renderedLength,
    ])
    .toSorted((a, b) => b[1] - a[1]);
}

/** The package's modules that have code in any chunk of the given app, up front or on demand. */
export async function bundledModules(app: string): Promise<string[]> {
  const { allChunks, folder } = await bundleApp([], app);
  return allChunks
    .flatMap(({ modules }) => Object.entries(modules))
    .filter(([id, { renderedLength }]) => id.startsWith(folder) && renderedLength > 0)
    .map(([id]) => relative(join(folder, "dist"), id));
}

/** Builds the package afresh in a temporary folder, so that a stale `dist` is never measured. */
async function bundleApp(parts: string[], app = APP): Promise<Bundle> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "surehand-size-")));
  try {
    await build({
      root,
      logLevel: "warn",
      build: { outDir: join(folder, "dist"), emptyOutDir: true },
    });
    await writeFile(join(folder, "package.json"), JSON.stringify(manifest));
    await writeFile(join(folder, "app.js"), app);
    await symlink(join(root, "node_modules"), join(folder, "node_modules"), "junction");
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
          external: /^react(-dom)?($|\/)/,
          checks: { moduleLevelDirective: false },
        },
      },
    })) as Rolldown.RolldownOutput;
    const chunks = output.filter((file) => file.type === "chunk");
    const loaded = new Set(chunks.filter((chunk) => chunk.isEntry || parts.includes(chunk.name)));
    for (const { imports } of loaded) {
      for (const chunk of chunks) if (imports.includes(chunk.fileName)) loaded.add(chunk);
    }
    return { chunks: [...loaded], allChunks: chunks, folder };
  } finally {
    await rm(folder, { recursive: true });
  }
}
