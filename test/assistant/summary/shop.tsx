import { useState } from "react";
import { useAgentState, useAgentTool, useFlow, useRecords } from "surehand/react";
import * as z from "zod";

export const ids = (count) => Array.from({ length: count }, (_, i) => `o${i + 1}`);
export const call = (name, args = {}) => ({ name, args });
export const set = (record, status) => call("set_status", { record, status });
export const setMany = (records, status) => call("set_many", { records, status });

const WORDS = {
  order: "Order",
  set: "Set the status.",
  create: "Create an order.",
  mail: "Send a mail.",
};

/** `app` gets the shop's state and setters. `before` may throw or wait, as a server would. */
export function Shop({ app, count = 3, before, declared = {}, words = WORDS }) {
  const [orders, setOrders] = useState(ids(count).map((id) => ({ id, status: "paid", note: "" })));
  const [filter, setFilter] = useState("all");
  const put = (id, values) =>
    setOrders((all) => all.map((it) => (it.id === id ? { ...it, ...values } : it)));
  const remove = (id) => setOrders((all) => all.filter((it) => it.id !== id));
  Object.assign(app, { orders, filter, put, mails: app.mails ?? [], undone: app.undone ?? [] });

  useRecords(orders, {
    type: "order",
    label: ({ id }) => `${words.order} ${id.slice(1)}`,
    fields: ({ status, note }) => ({ status, note }),
  });
  useAgentState("filter", filter);
  const status = {
    forRecords: "order",
    params: z.object({ status: z.string() }),
    sets: ({ status: to }) => ({ status: to }),
    async run(args) {
      await before?.(args);
      put(args.record, { status: args.status });
    },
    undo: {
      run({ args, revert }) {
        app.undone.push(args.record);
        put(args.record, revert);
      },
    },
  };
  useAgentTool({ id: "set_status", desc: words.set, ...status, ...declared.set_status });
  useAgentTool({
    id: "set_many",
    desc: "Set statuses.",
    many: true,
    ...status,
    ...declared.set_many,
  });
  useAgentTool({
    id: "create",
    desc: words.create,
    creates: "order",
    params: z.object({ id: z.string() }),
    run({ id }) {
      setOrders((all) => [...all, { id, status: "new", note: "" }]);
      return { id };
    },
    undo: { run: ({ data }) => remove(data.id) },
  });
  useAgentTool({
    id: "remove",
    desc: "Delete an order.",
    forRecords: "order",
    deletes: true,
    run: ({ record }) => remove(record),
    undo: { run: ({ item }) => setOrders((all) => [...all, item]) },
  });
  useAgentTool({
    id: "filter",
    desc: "Filter the list.",
    params: z.object({ to: z.string() }),
    run({ to }) {
      setFilter(to);
      return filter;
    },
    undo: { run: ({ data }) => setFilter(data) },
  });
  useAgentTool({
    id: "mail",
    desc: words.mail,
    params: z.object({ to: z.email(), text: z.string().default("") }),
    async run(args) {
      await before?.(args);
      app.mails.push(args.to);
    },
    expect: { desc: "It was sent", check: ({ args }) => app.mails.includes(args.to) },
  });
  useFlow({
    id: "ship_both",
    desc: "Ship two orders.",
    steps: ["o1", "o2"].map((record) => ({
      action: "set_status",
      args: { record, status: "shipped" },
    })),
  });
  return null;
}
