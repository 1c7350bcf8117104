import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readProvider } from "../../examples/chat/provider.ts";

const NAMES = ["SUREHAND_BASE_URL", "SUREHAND_API_KEY", "SUREHAND_MODEL"];
const DOT_ENV = "SUREHAND_BASE_URL=http://127.0.0.1/v1\nSUREHAND_API_KEY=k\nSUREHAND_MODEL=m";

function read(dotEnv: string, environment: (string | undefined)[] = []) {
  const folder = mkdtempSync(join(tmpdir(), "surehand-env-"));
  onTestFinished(() => {
    rmSync(folder, { recursive: true });
    vi.unstubAllEnvs();
  });
  writeFileSync(join(folder, ".env"), dotEnv);
  for (const [i, name] of NAMES.entries()) vi.stubEnv(name, environment[i]);
  return readProvider("development", folder);
}

test("the provider comes from .env, and the environment wins over it", () => {
  expect(read(DOT_ENV, [undefined, undefined, "other"])).toEqual({
    baseURL: "http://127.0.0.1/v1",
    apiKey: "k",
    model: "other",
  });
});

test("with no variable, or three empty ones over a .env, there is no provider", () => {
  expect(read("")).toBeUndefined();
  expect(read(DOT_ENV, ["", "", ""])).toBeUndefined();
});

test("a partly set trio is refused, naming what is missing", () => {
  expect(() => read("SUREHAND_API_KEY=k")).toThrow("Missing SUREHAND_BASE_URL and SUREHAND_MODEL.");
});

test("a base URL without a scheme is refused", () => {
  expect(() => read(DOT_ENV, ["localhost:11434/v1"])).toThrow("SUREHAND_BASE_URL must be a URL");
});

test.each([
  [["http://127.0.0.1/v1/chat/completions"], /^SUREHAND_BASE_URL must end before/],
  [["http://me:hunter2@127.0.0.1/v1"], /^SUREHAND_BASE_URL must not hold [a-z ]+\.$/],
  [["http://127.0.0.1/v1", "sk-12\n34"], /^SUREHAND_API_KEY has a line break[a-z, ]+\.$/],
])("%j is refused without being quoted", (values, message) => {
  expect(() => read(DOT_ENV, values)).toThrow(message);
});
