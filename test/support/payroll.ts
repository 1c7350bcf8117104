import * as z from "zod";

/** All that the type "salary" holds, but for the id "pay-1", which the tests' calls send. */
export const SALARY = /Ada Lovelace|Grace Hopper|pay-2|91234|87654/;
export const ORDER = /Blue kettle/;
export const STATE = /north-wing|south-wing/;

export const denying =
  (...types) =>
  ({ action, args }) =>
    action.id === "read_page" && (types.length === 0 || types.includes(args.type))
      ? { deny: "Not for you" }
      : "allow";

/** Salaries, orders that refer to them, and one piece of state, with an action for each. */
export function payroll(executor, raise = {}) {
  const db = {
    salaries: [
      { id: "pay-1", name: "Ada Lovelace", amount: 91234 },
      { id: "pay-2", name: "Grace Hopper", amount: 87654 },
    ],
    orders: [{ id: "o1", name: "Blue kettle", status: "open", seller: 7 }],
    office: "north-wing",
  };
  const update = (list, id, values) => {
    db[list] = db[list].map((it) => (it.id === id ? { ...it, ...values } : it));
    return db[list].find((it) => it.id === id);
  };
  const label = ({ name }) => name;
  executor.exposeRecords(() => db.salaries, {
    type: "salary",
    label,
    fields: ({ amount }) => ({ amount }),
  });
  executor.exposeRecords(() => db.orders, {
    type: "order",
    label,
    fields: ({ status, seller }) => ({ status, seller }),
    references: { seller: "salary" },
  });
  executor.exposeState("office", () => db.office);
  executor.register({
    id: "raise",
    desc: "Set a salary.",
    forRecords: "salary",
    params: z.object({ amount: z.number() }),
    sets: ({ amount }) => ({ amount }),
    run: ({ record, amount }) => update("salaries", record, { amount }),
    undo: { run: ({ args, revert }) => void update("salaries", args.record, revert) },
    ...raise,
  });
  executor.register({
    id: "ship",
    desc: "Ship an order.",
    forRecords: "order",
    sets: () => ({ status: "shipped" }),
    run: ({ record }) => update("orders", record, { status: "shipped" }),
  });
  executor.register({
    id: "close_year",
    desc: "Close the year.",
    run() {
      db.salaries = db.salaries.slice(0, 1);
      db.orders = [];
      db.office = "south-wing";
    },
  });
  return Object.assign(db, { update });
}
