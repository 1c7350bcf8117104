import { createElement } from "react";
import { expect, test } from "vitest";
import { toJson } from "../../../src/core/json/toJson.js";
import { throwing } from "../../support/executor.js";

const shared = { a: 1 };

test.each(
  [
    ["a date", new Date(0), "1970-01-01T00:00:00.000Z"],
    ["a bigint", 2n ** 64n, "18446744073709551616"],
    ["a map", new Map([["a", new Set([1])]]), [["a", [1]]]],
    ["an error", new TypeError("no"), { name: "TypeError", message: "no" }],
    ["bytes", new Uint8Array(3), "[3 bytes]"],
    ["an element", Object.create({ nodeType: 1, nodeName: "DIV" }), "[DIV element]"],
    ["a React element", createElement("p"), "[React element]"],
    ["odd numbers", [NaN, Infinity, -0], [null, null, 0]],
    ["what JSON leaves out", { f() {}, u: undefined, list: [Symbol("s")] }, { list: [null] }],
    ["a value met twice", [shared, shared], [shared, shared]],
    [
      "a getter that throws",
      Object.defineProperty({}, "a", { enumerable: true, get: throwing("no") }),
      { a: "[Unreadable]" },
    ],
  ].map(([name, value, json]) => ({ name, value, json })),
)("$name is converted", ({ value, json }) => {
  expect(toJson(value, 1_000)).toStrictEqual({ json, cut: false });
});

test("at every limit the result fits, and is cut only if the whole does not", () => {
  const value = {
    'k"ey': ["😀😀😀", "\n\u0001\\", 1e21, null, [[], {}], { deep: { er: false } }],
    last: "x".repeat(30),
  };
  const whole = JSON.stringify(value).length;
  for (let limit = 0; limit <= whole + 1; limit++) {
    const { json, cut } = toJson(value, limit);
    const text = JSON.stringify(json) ?? "";
    expect({ limit, fits: text.length <= limit, cut }).toEqual({
      limit,
      fits: true,
      cut: limit < whole,
    });
    expect(text).not.toContain("\\ud83d");
  }
});

test.each([4_000, Infinity])("an endless value ends at the depth limit (limit %d)", (limit) => {
  const endless = () => ({
    get a() {
      return endless();
    },
  });
  const { json, cut } = toJson(endless(), limit);
  expect([JSON.stringify(json), cut]).toEqual([`${'{"a":'.repeat(63)}{}${"}".repeat(63)}`, true]);
});

test.each([
  { nodeType: 1, nodeName: "DIV", amount: 5 },
  { $$typeof: "react.element", amount: 5 },
])("JSON that only has an element's keys is kept whole: %j", (value) =>
  expect(toJson(value, 1_000)).toStrictEqual({ json: value, cut: false }),
);

test("a key that every object inherits is copied like any other", () => {
  const text = '{"__proto__":{"admin":true},"constructor":1,"toString":2}';
  const { json } = toJson(JSON.parse(text), text.length);
  expect([JSON.stringify(json), json.admin]).toEqual([text, undefined]);
});
