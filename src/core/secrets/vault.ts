import type { AnyAction } from "../actions/declaration.js";
import { schemaOfParams } from "../args/schema.js";
import { toJson } from "../json/toJson.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { findDecoded, formsOf, normalize } from "./encodings.js";
import { MIN_UNIQUE, type Place, type Secret, spansOf } from "./find.js";
import { coreOf } from "./groups.js";
import { maskError } from "./maskError.js";
import { type Census, namesOn, type Page, valuesOn } from "./pageTexts.js";
import { createSearch, type Search } from "./search.js";
import { secretParamsOf } from "./secretParams.js";
import { MASK, type Vault } from "./secrets.js";

const MAX_REMEMBERED = 10_000;
const MAX_WATCHED = 20;

type Names = ReturnType<typeof namesOn>;

/** What one call brought. */
interface Cargo {
  secrets: Set<Secret>;
  /** The values that it also had in params that are no secrets. */
  plain: unknown[];
}

export function createVault(page: Page): Vault {
  const secrets = new Map<string, Secret>();
  const cargoes = new WeakMap<object, Cargo>();
  /** For each call that may yet put a short secret on the page, what the page showed before it. */
  const watched = new Map<object, Census>();
  let search: Search | undefined;

  function mask(leaf: string | number, key?: string, kind?: Place["kind"]): string | number {
    const text = String(leaf);
    const place = { field: fieldOf(key), isNumber: text !== leaf, kind };
    const find = (search ??= createSearch([...secrets.values()]));
    // All are sought in the whole text and then merged, so that of two that overlap no part is
    // left. An earlier mask counts as one, which makes it safe to mask a text twice.
    const spans = findDecoded(text, (decoded) => find(normalize(decoded), place))
      .concat(spansOf(MASK, text))
      .sort(([a], [b]) => a - b);
    let masked = "";
    let done = 0;
    for (const [start, end] of spans) {
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    masked += text.slice(done);
    return place.isNumber && masked !== MASK ? leaf : masked;
  }

  function asOwn<Result>(carrier: object, work: () => Result): Result {
    const brought = cargoes.get(carrier)?.secrets ?? [];
    const lent = [...brought].filter(({ carriers }) => !carriers.has(carrier));
    for (const { carriers } of lent) carriers.add(carrier);
    try {
      return work();
    } finally {
      for (const { carriers } of lent) carriers.delete(carrier);
    }
  }

  /** Masking what is new on the page leaves the traces by which a short secret is found later. */
  function trace(): void {
    if (watched.size === 0) return;
    const census = valuesOn(page);
    for (const [carrier, before] of watched) {
      const plain = cargoes.get(carrier)?.plain;
      asOwn(carrier, () => {
        for (const [key, counts] of census) {
          for (const [leaf, count] of counts) {
            const isNew = count > (before.get(key)?.get(leaf) ?? 0);
            if (isNew && !plain?.includes(leaf)) mask(leaf, key, "written");
          }
        }
      });
    }
  }

  function createSecret(leaf: string | number, names: Names, census: Census | undefined): Secret {
    const forms = formsOf(String(leaf));
    const holdsIt = (text: string): boolean => forms.some((form) => text.includes(form));
    const before = { texts: new Set<string>(), fields: new Set<string>() };
    for (const [key, counts] of census ?? []) {
      for (const text of [...counts.keys()].map((it) => normalize(String(it))).filter(holdsIt)) {
        before.texts.add(text);
        if (forms.includes(text)) before.fields.add(fieldOf(key)).add("");
      }
    }
    return {
      forms,
      core: coreOf(normalize(String(leaf))),
      isNumber: typeof leaf === "number",
      namesakes: names.descriptions.concat(census ? names.ids : []).filter(holdsIt),
      before,
      traces: { texts: new Set(), fields: new Set() },
      carriers: new Set(),
    };
  }

  return {
    learn(args, action, carrier) {
      let names: Names | undefined;
      const params = secretParamsOf(action);
      const cargo = cargoes.get(carrier) ?? { secrets: new Set(), plain: [] };
      cargoes.set(carrier, cargo);
      for (const name in args) if (!params.includes(name)) cargo.plain.push(args[name]);
      // A secret inside `each` is refused, but it has been sent.
      const sent = [args].concat(action.many && Array.isArray(args?.each) ? args.each : []);
      for (const name of params) {
        const given = sent.map((it) => it?.[name]);
        for (const leaf of valuesIn(toJson(given, Infinity).json, action)) {
          const value = String(leaf);
          if (value.trim().toLowerCase() === MASK) continue;
          const isShort = (coreOf(value) ?? value).length < MIN_UNIQUE;
          const census = isShort ? getOrCreate(watched, carrier, () => valuesOn(page)) : undefined;
          if (!secrets.has(value)) search = undefined;
          const secret =
            secrets.get(value) ?? createSecret(leaf, (names ??= namesOn(page)), census);
          secret.traces.fields.add(fieldOf(name));
          secret.carriers.add(carrier);
          cargo.secrets.add(secret);
          // Deleted first, so that the map stays in the order of last use.
          secrets.delete(value);
          secrets.set(value, secret);
        }
      }
    },
    retire(ended, mayStillWrite) {
      if (watched.has(ended)) trace();
      if (!mayStillWrite) watched.delete(ended);
      for (const { carriers } of cargoes.get(ended)?.secrets ?? []) carriers.delete(ended);
      for (const [oldest] of watched) if (watched.size > MAX_WATCHED) watched.delete(oldest);
      for (const [value, { carriers }] of secrets) {
        if (carriers.size > 0 || secrets.size <= MAX_REMEMBERED) return;
        secrets.delete(value);
        search = undefined;
      }
    },
    trace,
    asOwn,
    mask,
    maskError: (error) => maskError(error, mask),
  };
}

/** A state's value has no name of its own, and `record` holds an id. */
function fieldOf(key = ""): string {
  return key === "value" ? "" : key === "record" ? "id" : key.toLowerCase();
}

function* valuesIn(value: unknown, action: AnyAction): Generator<string | number> {
  if (typeof value === "number" || (typeof value === "string" && value.trim())) yield value;
  if (typeof value !== "object" || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    // A key that the schema does not name was chosen by the caller, like a value.
    if (!Array.isArray(value) && !namesKey(action, key)) yield* valuesIn(key, action);
    yield* valuesIn(inner, action);
  }
}

function namesKey({ params }: AnyAction, key: string): boolean {
  try {
    return JSON.stringify(schemaOfParams(params)).includes(`${JSON.stringify(key)}:{`);
  } catch {
    return false;
  }
}
