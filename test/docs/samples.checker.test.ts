import { expect, test } from "vitest";
import { samplesIn } from "./samples.ts";

const block = (info, code, fence = "```") => `${fence}${info}\n${code}\n${fence}\n`;

test("marked blocks are extracted, on the lines they have in the page", () => {
  const page = block("ts", "plain") + block("tsx file=App.tsx", "app") + block("ts test", "check");
  expect(samplesIn(page)).toEqual([
    { file: "App.tsx", line: 4, isTest: false, code: "\n\n\n\napp\n" },
    { file: "line-7.ts", line: 7, isTest: true, code: "\n\n\n\n\n\n\ncheck\n" },
  ]);
});

test("a block that is quoted inside another is left alone", () => {
  expect(samplesIn(block("md", block("ts test", "quoted"), "````"))).toEqual([]);
});

test.each(["tset", "file=../App.tsx"])("the mark %s is refused", (mark) => {
  expect(() => samplesIn(block(`ts ${mark}`, ""))).toThrow(`Line 1: "${mark}" is no mark.`);
});
