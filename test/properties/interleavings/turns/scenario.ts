import fc from "fast-check";

const weighted = (weights: Record<string, number>) =>
  fc.oneof(
    ...Object.entries(weights).map(([name, weight]) => ({
      weight,
      arbitrary: fc.constant(name),
    })),
  );

const move = fc.record({
  tab: fc.integer({ min: 0, max: 1 }),
  // `next` is whatever the tab waits for: a message, the model's reply, an approval or an answer.
  kind: weighted({
    next: 22,
    fail: 6,
    retry: 7,
    say: 2,
    refuse: 2,
    stop: 2,
    reload: 3,
    crash: 3,
    wait: 1,
    clear: 1,
    signOut: 1,
  }),
  calls: fc.array(fc.constantFrom("pay", "pay", "mail", "refund"), { minLength: 1, maxLength: 3 }),
  /** The other tab makes the next move before it hears of this one. */
  isUnheard: weighted({ no: 3, yes: 1 }).map((it) => it === "yes"),
});

export const scenario = fc.record({
  hasLocks: weighted({ yes: 5, no: 1 }).map((it) => it === "yes"),
  moves: fc.array(move, { minLength: 5, maxLength: 16, size: "max" }),
});
