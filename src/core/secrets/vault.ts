import type { AnyAction } from "../actions/declaration.js";
import { schemaOfParams } from "../args/schema.js";
import { toJson } from "../json/toJson.js";
import { findDecoded, formsOf, normalize } from "./encodings.js";
import { MIN_UNIQUE, type Secret, spansOf } from "./find.js";
import { maskError } from "./maskError.js";
import { namesOn, type Page, valuesOn } from "./pageTexts.js";
import { createSearch, type Search } from "./search.js";
import { secretParamsOf } from "./secretParams.js";
import { MASK, type Vault } from "./secrets.js";

const MAX_REMEMBERED = 10_000;

export function createVault(page: Page): Vault {
  const secrets = new Map<string, Secret>();
  const carried = new Set<Secret>();
  /** For a call with a short secret, what the page showed before it. */
  const pagesBefore = new WeakMap<object, Set<string>>();
  let search: Search | undefined;

  function maskText(text: string, isId: boolean): string {
    const find = (search ??= createSearch(secrets.values()));
    // All are sought in the whole text and then merged, so that of two that overlap no part is
    // left. An earlier mask counts as one, which makes it safe to mask a text twice.
    const spans = findDecoded(text, (decoded) => find(normalize(decoded), isId))
      .concat(spansOf(MASK, text))
      .sort(([a], [b]) => a - b);
    let masked = "";
    let done = 0;
    for (const [start, end] of spans) {
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  }

  function mask(leaf: string | number, key?: string): string | number {
    const isId = key === "id" || key === "record";
    if (typeof leaf === "string") return maskText(leaf, isId);
    return maskText(String(leaf), isId) === MASK ? MASK : leaf;
  }

  return {
    learn(args, action, carrier) {
      let onPage: ReturnType<typeof namesOn> | undefined;
      // A secret inside `each` is refused, but it has been sent.
      const sent = [args].concat(action.many && Array.isArray(args?.each) ? args.each : []);
      for (const name of secretParamsOf(action)) {
        for (const value of valuesIn(
          toJson(
            sent.map((it) => it?.[name]),
            Infinity,
          ).json,
          action,
        )) {
          const forms = formsOf(value);
          const known = secrets.get(value);
          let namesakes = known?.namesakes;
          if (!namesakes) {
            const { descriptions, ids } = (onPage ??= namesOn(page));
            const texts = value.length < MIN_UNIQUE ? descriptions.concat(ids) : descriptions;
            namesakes = texts.filter((text) => forms.some((form) => text.includes(form)));
          }
          const secret = Object.assign(known ?? { forms, namesakes, traces: new Set<string>() }, {
            carrier,
          });
          carried.add(secret);
          if (value.length < MIN_UNIQUE && !pagesBefore.has(carrier))
            pagesBefore.set(carrier, valuesOn(page));
          if (!known) search = undefined;
          // Deleted first, so that the map stays in the order of last use.
          secrets.delete(value);
          secrets.set(value, secret);
        }
      }
    },
    retire(ended) {
      // Masking what is new on the page leaves the traces by which a short secret is found later.
      const before = pagesBefore.get(ended);
      if (before) for (const text of valuesOn(page)) if (!before.has(text)) maskText(text, false);
      for (const secret of carried) {
        if (secret.carrier === ended && carried.delete(secret)) secret.carrier = undefined;
      }
      for (const [value, { carrier }] of secrets) {
        if (carrier || secrets.size <= MAX_REMEMBERED) return;
        secrets.delete(value);
        search = undefined;
      }
    },
    mask,
    maskError: (error) => maskError(error, mask),
  };
}

function* valuesIn(value: unknown, action: AnyAction): Generator<string> {
  if (typeof value === "number" || (typeof value === "string" && value.trim())) yield String(value);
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
