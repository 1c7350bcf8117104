import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "playwright";
import { build, type InlineConfig, preview } from "vite";
import { findChromium } from "../scripts/chromium.ts";
import { sourceAliases } from "../scripts/entries.ts";
import type { Cases } from "./page/main.ts";

export type Run = <Name extends keyof Cases>(
  name: Name,
  ...args: Parameters<Cases[Name]>
) => Promise<Awaited<ReturnType<Cases[Name]>>>;

export interface Lab {
  url: string;
  folder: string;
  browserVersion: string;
  /** Opens a fresh page for `work`, and closes it afterwards. */
  inPage: <Result>(work: (run: Run, page: Page) => Promise<Result>) => Promise<Result>;
  close: () => Promise<void>;
}

export interface Measured {
  text: string;
  value: number;
}

export interface Figure {
  id: string;
  work: string;
  beside?: string;
  /** The highest value that is accepted. Without `unit`, it is a ratio. */
  limit?: number;
  unit?: string;
  measure: (lab: Lab) => Promise<Measured>;
}

/** Builds the page for production, serves it on loopback, and starts Chromium. */
export async function openLab(): Promise<Lab> {
  const folder = await mkdtemp(join(tmpdir(), "surehand-bench-"));
  const config: InlineConfig = {
    configFile: false,
    root: join(import.meta.dirname, "page"),
    logLevel: "error",
    resolve: {
      alias: [
        ...sourceAliases,
        { find: /^react$/, replacement: join(import.meta.dirname, "../node_modules/react") },
      ],
    },
    // Not minified, so that a profile has names in it.
    build: { outDir: join(folder, "page"), minify: false, target: "es2023" },
    // Cross-origin isolation makes `performance.now()` fine enough for these times.
    preview: {
      host: "127.0.0.1",
      port: 0,
      headers: {
        "cross-origin-opener-policy": "same-origin",
        "cross-origin-embedder-policy": "require-corp",
      },
    },
  };
  await build(config);
  const server = await preview(config);
  const url = server.resolvedUrls?.local[0] as string;
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--enable-features=WebMCP"],
  });

  return {
    url,
    folder,
    browserVersion: browser.version(),
    async inPage(work) {
      const page = await browser.newPage();
      await page.goto(url);
      const run = (name: string, ...args: unknown[]): unknown =>
        page.evaluate(`cases.${name}(...${JSON.stringify(args)})`);
      try {
        return await work(run as Run, page);
      } finally {
        await page.close();
      }
    },
    async close() {
      await browser.close();
      await server.close();
      await rm(folder, { recursive: true });
    },
  };
}
