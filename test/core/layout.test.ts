import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const core = new URL("../../src/core/", import.meta.url);
const sources = new Map(
  readdirSync(core, { recursive: true })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => [path, readFileSync(new URL(path, core), "utf8")]),
);

const filesWith = (pattern) => [...sources.keys()].filter((it) => pattern.test(sources.get(it)));

test("each field of Held is written only by the file that its type names", () => {
  const [held] = /export interface Held \{.*?\n\}/s.exec(sources.get("call/call.ts"));
  const groups = held.split("  // ").slice(1);
  const named = groups.flatMap((group) =>
    Array.from(group.matchAll(/^ {2}(\w+)\??:/gm), ([, field]) => [field, [group.split("\n")[0]]]),
  );
  expect(named).toHaveLength(held.match(/^ {2}\w+\??:/gm).length);
  const writers = named.map(([field]) => [
    field,
    filesWith(new RegExp(`held\\.${field} (\\?\\?)?= `)),
  ]);
  expect(writers).toEqual(named);
});

test("of the code that runs a call, only admit masks", () => {
  const masking = filesWith(/\bquote\(|secrets\.toJson|vault\??\.mask/);
  const ofCalls = /^(call|outcome|changes|children|approval|history)\/|^resources\/\w+Rows/;
  expect(masking.filter((it) => ofCalls.test(it))).toEqual(["call/admit.ts"]);
});

test("no stage asks where its rows live, or how many there are", () => {
  const asking = filesWith(/held\.(server|rows)|\.isMany|call\.row\b/);
  expect(asking.filter((it) => it.startsWith("call/"))).toEqual(["call/actor.ts"]);
});

test("the core imports nothing on demand, and creates actors in one place", () => {
  expect(filesWith(/\bimport\(/)).toEqual([]);
  expect(filesWith(/\bcreateActor\(/)).toEqual(["chart.ts"]);
});
