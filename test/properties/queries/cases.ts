// Tables and queries in which each value is a pair: what it means, and one way to spell it. The
// library sees only the spellings, and the reference only the meanings.
import fc from "fast-check";

export const QUERIES_PER_TABLE = 20;

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

// Each zone has a time near which its cases lie. Clocks change then, or a month or a year ends.
const PLACES = [
  ["UTC", "2026-03-01T00:00Z"],
  ["Asia/Shanghai", "2026-03-31T16:00Z"],
  ["Asia/Kathmandu", "2025-12-31T18:00Z"],
  ["Pacific/Kiritimati", "2024-02-29T10:00Z"],
  ["America/New_York", "2026-03-08T07:00Z"],
  ["America/Los_Angeles", "2026-11-01T09:00Z"],
  ["Europe/London", "2026-03-29T01:00Z"],
  ["Australia/Lord_Howe", "2026-04-04T15:00Z"],
  // This day had no midnight.
  ["America/Sao_Paulo", "2018-11-04T03:00Z"],
];

/** In dictionary order. */
export const NAMES = ["adam", "Émile", "José", "Josef", "o9", "o10", "Zoë", "Οδός", "Юлия"];

const clocks = new Map();

/** What a clock in the zone shows, as in "2026-03-31 15:00:00". */
function wallTime(zone, ms) {
  if (!clocks.has(zone)) {
    const options = { timeZone: zone, dateStyle: "short", timeStyle: "medium" } as const;
    clocks.set(zone, new Intl.DateTimeFormat("sv-SE", options));
  }
  return clocks.get(zone).format(ms);
}

function startOfDay(zone, ms) {
  const day = wallTime(zone, ms).slice(0, 10);
  let start = ms - (ms % (15 * MINUTE));
  while (wallTime(zone, start - 15 * MINUTE).startsWith(day)) start -= 15 * MINUTE;
  return start;
}

const TIME_STYLES = ["Date", "Z", "+00:00", "+00", "offset", "SQL", "local", "day", "ms", "s"];

/** `means` has the instant in microseconds, and the day that it counts for. */
function time(zone, ms, micro, style) {
  const iso = (at) => new Date(at).toISOString().slice(0, 19);
  const wall = wallTime(zone, ms);
  const day = wall.slice(0, 10);
  const fraction = micro ? `.${String(micro).padStart(6, "0")}` : "";
  const exact = { instant: ms * 1000 + micro, day };
  const toSecond = { instant: ms * 1000, day };
  // When clocks go back, the second of two equal times cannot be spelt without its offset.
  const isRepeated = [30, 60].some((minutes) => wallTime(zone, ms - minutes * MINUTE) === wall);
  if (isRepeated && (style === "SQL" || style === "local")) style = "Z";

  if (style === "offset") {
    const [hours, suffix] = ms % (2 * HOUR) < HOUR ? [-5, "-05:00"] : [5.5, "+0530"];
    const there = iso(ms + hours * HOUR);
    return { means: { ...exact, day: there.slice(0, 10) }, spelt: there + fraction + suffix };
  }
  if (style === "day") return { means: { instant: startOfDay(zone, ms) * 1000, day }, spelt: day };
  const [means, spelt] = {
    Date: [toSecond, new Date(ms)],
    Z: [exact, `${iso(ms)}${fraction}Z`],
    "+00:00": [exact, `${iso(ms)}${fraction}+00:00`],
    "+00": [exact, `${iso(ms).replace("T", " ")}${fraction}+00`],
    SQL: [exact, wall + fraction],
    local: [exact, wall.replace(" ", "T") + fraction],
    ms: [toSecond, ms],
    s: [toSecond, ms / 1000],
    US: [toSecond, `${day.slice(5, 7)}/${day.slice(8)}/${day.slice(0, 4)}`],
    German: [toSecond, day.split("-").toReversed().join(".")],
    English: [toSecond, new Date(`${day}T12:00`).toDateString()],
  }[style];
  return { means, spelt };
}

function amount(cents, style) {
  const format = (locale, options) => new Intl.NumberFormat(locale, options).format(cents / 100);
  const spell = {
    number: () => cents / 100,
    text: () => String(cents / 100),
    fixed: () => (cents / 100).toFixed(2),
    dollars: () => format("en-US", { style: "currency", currency: "USD" }),
    euros: () => format("de-DE", { style: "currency", currency: "EUR" }),
    comma: () => format("fr-FR", { minimumFractionDigits: 2 }),
  }[style];
  return { means: cents, spelt: spell() };
}

const CASINGS = {
  same: (text) => text,
  upper: (text) => text.toUpperCase(),
  lower: (text) => text.toLowerCase(),
  decomposed: (text) => text.normalize("NFD"),
};

const oneOf = (list) => fc.constantFrom(...list);
const plain = (value) => ({ means: value, spelt: value });
const NONE = plain(null);
const sometimes = (rare, usual, weight = 5) =>
  fc.oneof({ arbitrary: usual, weight }, { arbitrary: rare, weight: 1 });

/** For each field, its values in the given styles. */
function valuesIn([zone, near]) {
  // Few different values, so that many are equal or next to each other.
  const minutes = fc.oneof(
    oneOf([-1_440, -60, 0, 60, 1_440]),
    fc.integer({ min: -200, max: 200 }).map((quarters) => quarters * 15),
  );
  const cents = fc.oneof(
    oneOf([0, 950, 10_000, 95_000, 120_050, 250_000]),
    fc.integer({ min: -999, max: 1e7 }),
  );
  return {
    at: (styles) =>
      fc
        .tuple(minutes, oneOf([0, 0, -1]), oneOf([0, 0, 1, 999_999]), oneOf(styles))
        .map(([late, seconds, micro, style]) =>
          time(zone, Date.parse(near) + late * MINUTE + seconds * 1000, micro, style),
        ),
    amount: (styles) => fc.tuple(cents, oneOf(styles)).map(([it, style]) => amount(it, style)),
    name: (styles) =>
      fc
        .tuple(oneOf(NAMES), oneOf(styles))
        .map(([name, style]) => ({ means: name, spelt: CASINGS[style](name) })),
    tag: () => oneOf([2, 7, 27, 278, 379]),
  };
}

const STYLES = {
  at: TIME_STYLES,
  amount: ["number", "text", "fixed"],
  name: Object.keys(CASINGS),
};
const FORMATTED = { at: ["US", "German", "English"], amount: ["dollars", "euros", "comma"] };

/** The cells of one field: all in one style, or mixed. Now and then some are written for people. */
function cellsOf(values, field, isUniform) {
  if (isUniform) return oneOf(STYLES[field]).map((style) => values[field]([style]));
  const usual = fc.oneof(
    oneOf(STYLES[field]).map((it) => [it]),
    // Numbers sort as numbers, so a field keeps to one unit of time.
    fc.constant(STYLES[field].filter((it) => it !== "s")),
  );
  const readable = usual.map((styles) => values[field](styles));
  if (!FORMATTED[field]) return readable;
  const formatted = values[field](FORMATTED[field]).map((it) => ({ ...it, isFormatted: true }));
  const spoilt = fc.oneof(
    fc.constant(formatted),
    readable.map((it) => sometimes(formatted, it)),
  );
  return sometimes(spoilt, readable, 7);
}

function tableOf(values, [start, length, isUniform]) {
  const columns = fc.tuple(
    ...["at", "amount", "name"].map((field) => cellsOf(values, field, isUniform)),
  );
  return columns.chain(([at, amounts, names]) => {
    const cell = (it) => sometimes(fc.constant(NONE), it, 8);
    const row = fc.record({
      at: cell(at),
      amount: cell(amounts),
      name: cell(names),
      tags: cell(fc.array(values.tag(), { maxLength: 3 }).map(plain)),
      done: cell(fc.boolean().map(plain)),
    });
    const blank = { at: NONE, amount: NONE, name: NONE, tags: NONE, done: NONE };
    const rows = fc.array(row, { minLength: 1, maxLength: 25, size: "max" });
    return rows.map((rest) => {
      const fill = (_, i) => ({ blank, same: rest[0], all: rest[i % rest.length] })[start];
      const first = Array.from({ length }, fill);
      const all = [...first, ...rest].map((it, i) => ({ ...it, id: plain(i + 1) }));
      return Object.assign(all, { [fc.toStringMethod]: () => `${all.length} rows` });
    });
  });
}

// What a table starts with: blank rows, one row over and over, or all the rows that follow.
export const SHORT = [
  ["all", 0],
  ["all", 0],
  ["blank", 105],
  ["same", 105],
  ["all", 105],
];
// A server filters and sorts these, and is judged by their first page. So if that page has only one
// row's spellings, the other rows keep to them.
export const LONG = [
  ["blank", 1_005],
  ["all", 1_005],
  ["same", 1_005, true],
];

const BOUNDS = ["lt", "lte", "gt", "gte"];

function queryOf(values) {
  const period = (length) =>
    values.at(["day"]).map(({ spelt }) => {
      const text = spelt.slice(0, length);
      return { means: { period: text }, spelt: text };
    });
  const instant = values.at(["Z", "+00:00", "offset", "SQL", "local"]);
  const given = {
    at: fc.oneof(period(10), period(10), period(7), instant),
    amount: values.amount(STYLES.amount),
    name: values.name(STYLES.name),
    tags: values.tag().chain((it) => oneOf([it, `${it}`]).map((spelt) => ({ means: it, spelt }))),
    done: fc.boolean().chain((it) => oneOf([it, `${it}`]).map((spelt) => ({ means: it, spelt }))),
  };
  const part = fc
    .tuple(oneOf(["mil", "sé", "jos", "oë", "δός", "юл"]), oneOf(STYLES.name))
    .map(([text, style]) => ({ means: text, spelt: CASINGS[style](text) }));
  const on = (field, ops, value = given[field]) =>
    fc.record({ field: fc.constant(field), op: oneOf(ops), value });
  const condition = fc.oneof(
    on("at", ["eq", "ne", ...BOUNDS]),
    on("at", BOUNDS),
    on("at", ["contains"], period(10)),
    on("amount", ["eq", "ne", ...BOUNDS]),
    on("name", ["eq", "eq", "ne", ...BOUNDS]),
    on("name", ["contains"], part),
    on("tags", ["eq", "ne", "contains", "gt"]),
    on("done", ["eq", "ne"]),
    oneOf(Object.keys(given)).chain((field) =>
      sometimes(
        on(field, ["eq", "ne"], fc.constant(NONE)),
        on(field, ["in"], fc.array(given[field], { minLength: 1, maxLength: 3 })),
        2,
      ),
    ),
  );
  const rarely = (it, weight) => sometimes(it, fc.constant(undefined), weight);
  return fc.record({
    where: fc.array(condition, { maxLength: 2 }),
    any: rarely(fc.array(condition, { minLength: 1, maxLength: 3 }), 4),
    query: rarely(part, 9),
    sort: rarely(oneOf(["at", "-at", "amount", "-amount", "name", "-name"]), 1),
    sum: rarely(fc.constant(["amount"]), 3),
    groupBy: rarely(oneOf(["name", "amount", "at:day", "at:week", "at:month", "at:year"]), 3),
    limit: oneOf([0, 3, 30]),
  });
}

export const casesOf = (layouts) =>
  oneOf(PLACES).chain((place) => {
    const values = valuesIn(place);
    return fc.record({
      zone: fc.constant(place[0]),
      rows: oneOf(layouts).chain((layout) => tableOf(values, layout)),
      queries: fc.array(queryOf(values), {
        minLength: QUERIES_PER_TABLE,
        maxLength: QUERIES_PER_TABLE,
      }),
    });
  });
