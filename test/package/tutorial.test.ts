import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { chromium } from "playwright";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../scripts/chromium.ts";
import { devtoolsOf } from "../browser/apps/devtools.ts";
import { samplesIn } from "../docs/samples.ts";
import { root } from "../runNode.ts";
import { serveInspectorPage } from "../support/inspectorPage.ts";
import { API_KEY, startProvider } from "../support/provider.ts";
import { tarball } from "./app.ts";
import { run, userEnv } from "./run.ts";

const tutorial = readFileSync(join(root, "docs/tutorial.md"), "utf8");
const evals = readFileSync(join(root, "docs/evals.md"), "utf8");
const blocks = (language, page = tutorial) =>
  Array.from(page.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g")), (it) => it[1]);

const inspectorUrl = serveInspectorPage();
let app;

beforeAll(async () => {
  const folder = mkdtempSync(join(dirname(tarball), "tutorial-"));
  // The lockfile's create-vite, since `npm create` would ask before it downloads the latest.
  const commands = blocks("sh")[0]
    .replace(
      /npm create vite@latest (\w+) --/,
      `"${join(root, "node_modules/.bin/create-vite")}" $1`,
    )
    .replace(`/path/to/${basename(tarball)}`, tarball);
  await run(folder, "sh", "-ec", commands);
  app = join(folder, "tasks");
  for (const { file, code } of samplesIn(tutorial)) writeFileSync(join(app, "src", file), code);
});

function apply(file, diff) {
  const side = (sign) => diff.replace(sign === "+" ? /^-.*\n|^\+/gm : /^\+.*\n|^-/gm, "");
  const path = join(app, "src", file);
  expect(readFileSync(path, "utf8")).toContain(side("-"));
  writeFileSync(path, readFileSync(path, "utf8").replace(side("-"), side("+")));
}

/** Starts the dev server, and opens its page. */
async function open() {
  const vite = ["node_modules/vite/bin/vite.js", "--host", "127.0.0.1", "--port", "0"];
  const server = spawn("node", vite, {
    cwd: app,
    env: userEnv,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(server, "close");
  onTestFinished(async () => {
    server.kill();
    await closed;
  });
  let output = "";
  server.stdout.on("data", (chunk) => (output += stripVTControlCharacters(String(chunk))));
  await expect.poll(() => output, { timeout: 60_000 }).toMatch(/http:\S+/);

  const browser = await chromium.launch({ executablePath: findChromium() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  page.setDefaultTimeout(60_000);
  const popup = new Promise((resolve) => page.once("popup", resolve));
  await page.goto(output.match(/http:\S+/)[0]);
  return { page, popup, devtools: devtoolsOf(page), tasks: page.locator("#root p") };
}

async function deleteMilk({ page, devtools, tasks }) {
  await devtools.call("delete_task", { record: "t1" });
  await page.getByRole("alertdialog").waitFor();
  expect(await tasks.allInnerTexts()).toContain("Buy milk");
  await page.getByRole("button", { name: "Approve", exact: true }).click();
}

test("steps 1 to 3 give an app that builds, with a verified and a confirmed call", async () => {
  await run(app, "npm", "run", "build");
  const opened = await open();
  const { devtools, tasks } = opened;
  await devtools.call("add_task", { text: "Call the bank" });
  expect(await devtools.receipt("add_task")).toMatchObject({
    ok: true,
    changed: { records: { added: [{ label: "Call the bank" }] } },
  });
  await deleteMilk(opened);
  expect(await devtools.receipt("delete_task")).toMatchObject({ ok: true });
  expect(await tasks.allInnerTexts()).toEqual(["Call the bank"]);
});

test("the evaluation passes, is recorded, and with no key passes again and fails on the bug", async () => {
  const original = readFileSync(join(app, "src/App.tsx"));
  onTestFinished(() => writeFileSync(join(app, "src/App.tsx"), original));
  const installs = Array.from(evals.matchAll(/`(npm install [^`]+)`/g), (it) => it[1]);
  await run(app, "sh", "-ec", installs.join("\n"));
  const vitest = (...variables) =>
    run(app, "env", "-i", `PATH=${userEnv.PATH}`, ...variables, "npx", "vitest", "run");

  const [sample] = blocks("tsx", evals);
  expect(sample.trimEnd().split("\n").length).toBeLessThanOrEqual(20);
  writeFileSync(join(app, "src/App.test.tsx"), sample);
  expect(await vitest()).toContain("Delete Buy milk: passed");

  for (const diff of blocks("diff", evals)) apply("App.test.tsx", diff);
  await run(app, "npx", "tsc", "-b");
  const calls = [{ name: "delete_task", args: { record: "t1" } }];
  const { baseURL, close } = await startProvider([{ calls }, "I deleted it."]);
  await vitest(`MODEL_BASE_URL=${baseURL}`, `MODEL_API_KEY=${API_KEY}`, "MODEL_NAME=scripted");
  close();
  expect(await vitest()).toContain("The replies were played from a recording.");

  apply("App.tsx", blocks("diff")[0]);
  const failure = await vitest().catch(({ message }) => message);
  for (const line of blocks("text", evals)[0].split(/…?\n/)) expect(failure).toContain(line);
});

test("steps 4 and 5 give the receipt that is shown, and send the call to the inspector", async () => {
  const [bug, inspector] = blocks("diff");
  apply("App.tsx", bug);
  const local = inspector.replace("Inspector()", `Inspector({ url: "${inspectorUrl()}" })`);
  expect(local).toContain(inspectorUrl());
  apply("main.tsx", local);

  const opened = await open();
  await deleteMilk(opened);
  expect(await opened.devtools.receipt("delete_task")).toMatchObject(JSON.parse(blocks("json")[0]));
  const received = await (await opened.popup).evaluate("JSON.stringify(received)");
  for (const text of ["delete_task (call-1)", "confirm.approved", "EXPECTATION_FAILED"]) {
    expect(received).toContain(text);
  }
});
