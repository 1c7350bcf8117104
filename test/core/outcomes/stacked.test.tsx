// @vitest-environment jsdom
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { withFetch } from "../../support/optimistic.ts";

// Two saves of one row, each answered with a 200. Only the page shows which of them was stored.

describe.each([
  ["no check", {}],
  ["`sets`", { sets: ({ stage }) => ({ stage }) }],
])("with %s", (_, declared) => {
  function open() {
    const app = withFetch();
    const show = (stage) => (app.api.update("1", { stage }), app.executor.notify());
    app.optimistic(undefined, {
      params: z.object({ stage: z.string() }),
      run: ({ stage }) => (show(stage), void app.send("POST", "/graphql")),
      ...declared,
    });
    return {
      ...app,
      show,
      save: (stage, id = "win") => (
        void app.executor.call(id, { record: "1", stage }),
        app.advance(0)
      ),
      answer: (index, status = 200) => (app.requests[index].answer(status), app.advance(0)),
      lastWords: async () => {
        await app.advance(5_000);
        return app.executor.calls().map(({ receipt, late }) => (late ?? receipt).ok);
      },
    };
  }

  test.each([0, 60, 1_000])(
    "a rollback %i ms after the answer counts, although the next save covers it at once",
    async (delay) => {
      const { save, answer, show, advance, lastWords } = open();
      await save("won");
      await answer(0);
      await advance(delay);
      show("open");
      await save("lost");
      await answer(1);
      expect(await lastWords()).toEqual([false, true]);
    },
  );

  test("a page that shows each save only with its answer has rolled nothing back", async () => {
    const { optimistic, send, save, answer, show, advance, lastWords } = open();
    optimistic(undefined, {
      id: "later",
      params: z.object({ stage: z.string() }),
      run: ({ stage }) => void send("POST", "/graphql").then(() => show(stage)),
    });
    await save("won", "later");
    await save("open", "later");
    await advance(20);
    await answer(0);
    await advance(500);
    await answer(1);
    expect(await lastWords()).toEqual([true, true]);
  });

  test("a save that the next one replaces is no rollback", async () => {
    const { save, answer, lastWords } = open();
    await save("won");
    await answer(0);
    await save("lost");
    await answer(1);
    expect(await lastWords()).toEqual([true, true]);
  });

  test.each([0, 500])(
    "both fail if the page goes back to before the first, %i ms after their answers",
    async (delay) => {
      const { save, answer, show, advance, lastWords } = open();
      await save("won");
      await save("lost");
      await answer(0);
      await answer(1);
      await advance(delay);
      show("open");
      expect(await lastWords()).toEqual([false, false]);
    },
  );

  // A check fails for what the page shows, whatever has put it there.
  if (declared.sets) return;
  test("the first one's rollback does not fail the second", async () => {
    const { save, answer, show, lastWords } = open();
    await save("won");
    await save("lost");
    await answer(0, 422);
    show("open");
    await answer(1);
    expect(await lastWords()).toEqual([false, true]);
  });
});
