// @vitest-environment jsdom
import { Suspense } from "react";
import { useResource } from "surehand/react";
import { expect, test } from "vitest";
import { inBothModes } from "./harness.tsx";

function Orders({ status = "open", ...options }) {
  useResource({
    type: "order",
    get: async (ids) => ids.map((id) => ({ id })),
    find: async () => ({ items: [{ id: 1 }], total: 1 }),
    fields: () => ({ status }),
    ...options,
  });
  return null;
}

function Loading() {
  throw new Promise(() => {});
}

const read = (executor, args) => executor.call("read_page", { type: "order", limit: 1, ...args });

inBothModes((mount) => {
  test("a read uses the options of the latest render, until the component unmounts", async () => {
    const { executor, rerender } = mount(<Orders />);
    expect((await read(executor)).data.rows).toEqual([["1", "open"]]);
    rerender(<Orders status="paid" />);
    expect((await read(executor)).data.rows).toEqual([["1", "paid"]]);
    rerender(<Orders type="invoice" find={undefined} />);
    expect((await read(executor)).error.message).toContain("The types are invoice");
    expect((await read(executor, { type: "invoice" })).error.message).toContain(
      "only be read by id",
    );
    rerender(null);
    expect((await read(executor)).error.message).toContain("no records of this type");
  });

  test("the resource stays behind a Suspense fallback", async () => {
    const page = (sibling) => (
      <Suspense>
        <Orders />
        {sibling}
      </Suspense>
    );
    const { executor, rerender } = mount(page(null));
    rerender(page(<Loading />));
    expect((await read(executor)).data.matched).toBe(1);
  });

  test("a wrong option is reported once, and exposes nothing", async () => {
    const { executor, errors } = mount(<Orders lable={() => "x"} />);
    expect(errors).toEqual([
      'The resource "order" was refused: the key "lable" is unknown. Did you mean "label"?',
    ]);
    expect((await read(executor)).error.code).toBe("INVALID_PARAMS");
  });
});
