// @vitest-environment jsdom
import { useState } from "react";
import { useAgentTool, usePages, useRecords } from "surehand/react";
import { expect, test } from "vitest";
import { Router, useLocation, useSearch } from "wouter";
import { memoryLocation } from "wouter/memory-location";
import * as z from "zod";
import { inBothModes } from "./harness.tsx";

const OPTIONS = { type: "order", fields: () => ({}) };
const ordersOf = (ids) => ids.map((id) => ({ id }));

/** `/orders/1+2` and `/orders?ids=1+2` show those orders. `all` is a list that every page has. */
function Shop({ all: initial }) {
  const [current, open] = useLocation();
  const asked = new URLSearchParams(useSearch()).get("ids")?.replace(" ", "+");
  const [all, setAll] = useState(initial);
  usePages({ current, open, pages: [{ path: "/orders/:ids?", desc: "Some orders" }] });
  useRecords(ordersOf((asked ?? current.split("/")[2])?.split("+") ?? []), OPTIONS);
  const orders = useRecords(ordersOf(all ?? []), OPTIONS);
  useAgentTool({
    id: "go",
    desc: "Go.",
    params: z.object({ path: z.string(), all: z.array(z.string()).optional() }),
    run(args) {
      setAll(args.all ?? all);
      open(args.path);
    },
  });
  useAgentTool({
    id: "delete",
    desc: "Delete.",
    forRecords: orders,
    deletes: true,
    run() {
      setAll([]);
      open("/orders/9");
    },
  });
  return null;
}

inBothModes((mount) => {
  async function changes(path, all, action, args) {
    const { executor } = mount(
      <Router hook={memoryLocation({ path }).hook}>
        <Shop all={all} />
      </Router>,
    );
    const { error, changed } = await executor.call(action, args);
    expect(error).toBeUndefined();
    return changed.records;
  }

  test.each([
    ["open_page", "/orders/1", "/orders/2"],
    ["open_page", "/orders/1+2", "/orders/1"],
    ["open_page", "/orders?ids=1", "/orders?ids=2"],
    ["go", "/orders/1", "/orders/2"],
    ["go", "/orders", "/orders/2"],
    ["go", "/orders/1", "/orders"],
    ["go", "/orders/1+2", "/orders/2+3"],
  ])("%s from %s to %s adds and removes no record", async (action, from, path) => {
    expect(await changes(from, [], action, { path })).toEqual({
      added: [],
      removed: [],
      updated: [],
      reordered: false,
      viewChanged: [{ type: "order", from: from.split("?")[0], to: path }],
    });
  });

  test.each([
    ["added", ["1", "2", "3"], "3"],
    ["removed", ["1"], "2"],
  ])("one record that a call has %s is reported although it navigates", async (how, all, id) => {
    const args = { path: "/orders/9", all };
    expect(await changes("/orders/8", ["1", "2"], "go", args)).toMatchObject({
      added: [],
      removed: [],
      [how]: [{ id }],
    });
  });

  test("a declared deletion is reported, and the record on the next page is not", async () => {
    expect(await changes("/orders/1", ["1"], "delete", { record: "1" })).toMatchObject({
      added: [],
      removed: [{ id: "1" }],
    });
  });
});
