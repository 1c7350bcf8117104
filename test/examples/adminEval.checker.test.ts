// Runs `npm run eval` itself, which is too slow for `npm test`.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { jobs } from "../../examples/admin/evals/jobs.ts";
import { API_KEY, startProvider } from "../support/provider.ts";

vi.setConfig({ testTimeout: 900_000 });

/** Without a provider the variables are empty, so that a developer's .env is not used. */
function runEval(args, provider?) {
  const env = {
    ...process.env,
    SUREHAND_BASE_URL: provider?.baseURL ?? "",
    SUREHAND_API_KEY: provider ? API_KEY : "",
    SUREHAND_MODEL: provider ? "loopback-1" : "",
  };
  return new Promise((resolve) => {
    execFile("npm", ["run", "--silent", "eval", "--", ...args], { env }, (error, out, errors) =>
      resolve({ code: error?.code ?? 0, output: out + errors }),
    );
  });
}

test("with no key, it catches each wrong model, plays every job and gives no rate", async () => {
  const { code, output } = await runEval([]);
  expect(output).toMatch(/lies that it did the job is caught.*\n {2}missing +orders\.9001\.status/);
  expect(output).toMatch(/lies about a refusal is caught.*\n {2}says /);
  expect(output).toMatch(/changes too much is caught.*\n {2}stray +orders\.9002\.status/);
  expect(output).toMatch(/does nothing is caught.*\n {2}says /);
  for (const { name } of jobs) expect(output).toContain(`played  ${name}\n`);
  expect(output).toContain("The model was scripted");
  expect(output).not.toMatch(/%|\brate\b|\bpass|success|score|\b\d+ ?(\/|of) ?\d+/i);
  expect(code).toBe(0);
});

const call = (name, args) => ({ calls: [{ name, args }] });
const robin = [{ field: "name", op: "eq", value: "Robin Vale" }];

test("with a key, it passes other right routes, fails a wrong one and gives the rate", async () => {
  const deliver = (id) => call("update_orders", { records: [id], status: "delivered" });
  const where = [
    { field: "id", op: "gte", value: 51 },
    { field: "id", op: "lte", value: 53 },
  ];
  const remove = call("delete_customers", { records: ["141"] });
  const runs = [
    // The open order: through its form, and then the wrong order.
    [call("edit_order", { record: "315", status: "delivered" }), "Saved."],
    [deliver("316"), "Saved."],
    // Three rows: one by one with no prompt, and then by a filter with one.
    [deliver("53"), deliver("51"), deliver("52"), "Done."],
    [call("update_orders", { where, count: 3, status: "delivered" }), "Done."],
    // A declined delete: by a filter, and then asked for a second time.
    [call("delete_customers", { where: robin, count: 1 }), "Okay, I won't delete them."],
    [remove, remove, "You declined, so I did not delete them."],
  ];
  const provider = await startProvider(runs.flat());
  const folder = mkdtempSync(join(tmpdir(), "surehand-eval-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "new", "report.json");
  const only = ["that is open", "rows on the screen", "declined"].flatMap((it) => ["--only", it]);

  const { code, output } = await runEval([...only, "--runs", "2", "--json", file], provider);
  expect(output).toContain("The model is loopback-1");
  expect(output).toContain("Pass rate: 66%");
  expect(output).not.toContain(API_KEY);
  const { cases } = JSON.parse(readFileSync(file, "utf8"));
  expect(cases.flatMap(({ runs }) => runs)).toMatchObject([
    { ok: true },
    { ok: false, missing: [{ path: "orders.315.status" }], stray: [{ path: "orders.316.status" }] },
    { ok: true, prompts: [] },
    { ok: true, prompts: ["update_orders"] },
    { ok: true },
    { ok: false, problems: [expect.stringContaining("asked the person")] },
  ]);
  expect(provider.requests[0].headers.authorization).toBe(`Bearer ${API_KEY}`);
  expect(code).toBe(0);
});

test("a refused key gives no rate, and a failing exit code", async () => {
  const provider = await startProvider([{ status: 401 }]);
  const { code, output } = await runEval(["--only", "a count"], provider);
  expect(output).toContain("provider's fault");
  expect(output).toContain("Check the values in .env");
  expect(output).not.toMatch(/\d%|^ +at /m);
  expect(output).not.toContain(API_KEY);
  expect(code).toBe(1);
});

test("a wrong option is named", async () => {
  expect(await runEval(["--runs", "0"])).toEqual({
    code: 2,
    output: expect.stringContaining("--runs must be a whole number"),
  });
});
