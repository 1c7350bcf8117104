import { act, render } from "@testing-library/react";
import { AgentProvider, useAgentTool, useRecords } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { expect, test } from "vitest";
import { useStore } from "zustand";
// @vitest-environment jsdom
import { createStore } from "zustand/vanilla";

const createParcels = (printLabel) =>
  createStore((set) => ({
    parcels: [{ id: "p1", packed: false }],
    pack(id) {
      void printLabel(id).then((packed) =>
        set(({ parcels }) => ({
          parcels: parcels.map((it) => (it.id === id ? { id, packed } : it)),
        })),
      );
    },
  }));

const packParcel = (store) => ({
  id: "pack_parcel",
  desc: "Pack a parcel.",
  forRecords: true,
  run: ({ record }) => store.getState().pack(record),
  expect: {
    desc: "The parcel is packed",
    check: ({ args, record }) => record(args.record)?.packed === true,
  },
});

function ParcelTools({ store }) {
  const parcels = useStore(store, (state) => state.parcels);
  useRecords(parcels, { fields: ({ packed }) => ({ packed }) });
  useAgentTool(packParcel(store));
  return null;
}

test.each([true, false])("the receipt follows the printer's answer: %s", async (printed) => {
  const agent = createTestAgent({ act });
  const store = createParcels(() => agent.sleep(30).then(() => printed));
  render(
    <AgentProvider executor={agent.executor}>
      <ParcelTools store={store} />
    </AgentProvider>,
  );

  const { ok, changed } = await agent.call("pack_parcel", { record: "p1" });
  expect([ok, changed.observed]).toEqual([printed, printed]);
});

function connect(executor, store) {
  const stops = [
    executor.exposeRecords(() => store.getState().parcels, {
      fields: ({ packed }) => ({ packed }),
    }),
    executor.register(packParcel(store)),
    store.subscribe(executor.notify),
  ];
  return () => stops.forEach((stop) => stop());
}

test("the call ends the moment the store changes", async () => {
  const agent = createTestAgent();
  const store = createParcels(() => agent.sleep(30).then(() => true));
  const disconnect = connect(agent.executor, store);

  await agent.call("pack_parcel", { record: "p1" });
  expect(agent.executor.calls()[0].timeline.at(-1)).toEqual({ state: "succeeded", at: 30 });
  disconnect();
});
