import { expect, test } from "vitest";
import { deferred, settle } from "../../support/executor.ts";
import { server, shop } from "../../support/shop.ts";

test("an older answer from the server never replaces a newer one", async () => {
  const { executor, pay, advance } = shop();
  const { get, read, markPaid } = server(executor);
  pay({ run() {} });
  const stop = new AbortController();
  const receipt = executor.call("pay", { record: "s0" }, { signal: stop.signal });
  await settle();

  // From here on, the server reads the rows at once, and the test delivers each answer.
  const answers = [];
  get.mockImplementation((ids) => {
    const [rows, { promise, resolve }] = [read(ids), deferred()];
    answers.push(() => resolve(rows));
    return promise;
  });
  // The call polls before the server has made the change, and its late check asks again afterwards.
  await advance(200);
  markPaid({ record: "s0" });
  stop.abort();
  expect((await receipt).error.code).toBe("CANCELLED");
  await settle();
  expect(answers).toHaveLength(2);

  const [deliverUnpaid, deliverPaid] = answers;
  deliverPaid();
  await settle();
  deliverUnpaid();
  await advance(3_000);
  expect(executor.calls()[0].late).toMatchObject({ ok: true });
});
