import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { chromium } from "playwright";
import type { Browser, BrowserContextOptions } from "playwright";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { findChromium } from "../../../scripts/chromium.ts";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as { port: number };
  await once(server.close(), "close");
  return port;
}

/** Runs one of the README's start scripts on a free port, and resolves once it serves. */
export async function startApp(script: string, env: NodeJS.ProcessEnv = {}, flags: string[] = []) {
  const port = await freePort();
  const server = spawn("npm", ["run", script, "--", "--port", String(port), ...flags], {
    // Vitest sets NODE_ENV to "test", and a developer's .env must not send tests to a real model.
    env: {
      ...process.env,
      NODE_ENV: "development",
      SUREHAND_BASE_URL: "",
      SUREHAND_API_KEY: "",
      SUREHAND_MODEL: "",
      ...env,
    },
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  await new Promise<void>((resolve, reject) => {
    server.stderr.on("data", (chunk) => (output += chunk));
    server.stdout.on("data", (chunk) => (output += chunk).includes("127.0.0.1") && resolve());
    server.on("exit", () => reject(new Error(`npm run ${script} ended:\n${output}`)));
  });
  // Vite lets one server run for a project, so the next file must not start before this one is gone.
  async function stop() {
    const closed = once(server, "close");
    process.kill(-server.pid!);
    await closed;
  }
  return { origin: `http://127.0.0.1:${port}`, stop };
}

/**
 * Serves an example for a file's tests. Each page fails its test on any error in the console. The
 * library is pre-bundled, unless `fromSource` asks for exactly what the start script serves.
 */
export function serve(
  script: string,
  { browserArgs = [] as string[], fromSource = false, env = (): NodeJS.ProcessEnv => ({}) } = {},
) {
  let app: Awaited<ReturnType<typeof startApp>>;
  let browser: Browser;

  beforeAll(async () => {
    const example = manifest.scripts[script].replace("vite ", "");
    const flags = fromSource ? [] : ["--config", "test/browser/apps/prebundled.config.ts"];
    app = await startApp(script, { ...env(), SUREHAND_EXAMPLE: example }, flags);
    browser = await chromium.launch({ executablePath: findChromium(), args: browserArgs });
  });
  afterAll(async () => {
    await browser?.close();
    await app?.stop();
  });

  async function open(
    path = "/",
    { allowedErrors = /$^/, ...options }: BrowserContextOptions & { allowedErrors?: RegExp } = {},
  ) {
    const context = await browser.newContext({
      viewport: { width: 1400, height: 900 },
      ...options,
    });
    const page = await context.newPage();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      expect(errors.filter((error) => !allowedErrors.test(error))).toEqual([]);
    });
    await page.goto(new URL(path, app.origin).href);
    return page;
  }

  return { open, origin: () => app.origin };
}
