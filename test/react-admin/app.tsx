import { QueryClient } from "@tanstack/react-query";
import { render, waitFor as waitBriefly } from "@testing-library/react";
import {
  CoreAdmin,
  EditBase,
  Form,
  ListBase,
  memoryStore,
  Resource,
  TestMemoryRouter,
  useInput,
  useListContext,
} from "ra-core";
import fakeRest from "ra-data-fakerest";
import { StrictMode } from "react";
import { createExecutor } from "surehand";
import { AgentProvider } from "surehand/react";
import { AdminAgent } from "surehand/react-admin";
import { expect, onTestFinished, vi } from "vitest";
import * as z from "zod";

/** Its limit only ends a test that hangs. */
export const waitFor = (check) => waitBriefly(check, { timeout: 30_000 });

const STATUSES = ["paid", "shipped", "delivered"];

/** `margin` and `email` are never listed. */
export function shop(count = 30, idOf = (number) => number) {
  return {
    orders: Array.from({ length: count }, (_, index) => ({
      id: idOf(index + 1),
      customer_id: idOf((index % 4) + 1),
      status: STATUSES[index % 3],
      total: ((index * 37) % 100) + 1,
      note: index % 5 === 0 ? "Ring twice" : "",
      margin: `secret-${index}`,
    })),
    customers: ["Ann", "Bob", "Cyd", "Dee"].map((name, index) => ({
      id: idOf(index + 1),
      name,
      city: index % 2 ? "Oslo" : "Lima",
      email: `secret-${name}@example.com`,
    })),
  };
}

const values = z.object({ status: z.enum(STATUSES), total: z.number(), note: z.string() });

export const RESOURCES = {
  orders: {
    fields: ["customer_id", "status", "total", "note"],
    references: { customer_id: "customers" },
    update: values.partial(),
    create: values.partial({ note: true }),
    delete: true,
  },
  customers: { fields: ["name", "city"] },
};

export function Rows() {
  const { data = [], resource } = useListContext();
  return data.map(({ id, status }) => (
    <p key={id} data-row={resource}>
      {id} {status}
    </p>
  ));
}

export const rowsOnScreen = (resource = "orders") =>
  [...document.querySelectorAll(`[data-row="${resource}"]`)].map((row) => row.textContent.trim());

function Input({ source }) {
  const { field } = useInput({ source });
  return <input aria-label={source} {...field} />;
}

export const List = (props) => (
  <ListBase perPage={5} {...props}>
    <Rows />
  </ListBase>
);

export const Edit = ({ children, ...props }) => (
  <EditBase {...props}>
    <Form>
      <Input source="status" />
      <Input source="note" />
      <button type="submit">Save</button>
    </Form>
    {children}
  </EditBase>
);

/** Mounts an app of ra-core alone, and resolves once its first page has loaded. */
export async function mountAdmin({
  provider = fakeRest(shop()),
  resources = RESOURCES,
  path = "/orders",
  beside = null,
  orders = {},
  customers = {},
  agentProps = {},
  timeouts = {},
  policy,
  answer = "approve",
  ...adminProps
} = {}) {
  // The app runs on its own timers, as in a browser. The providers log each error that they throw.
  vi.stubGlobal("IS_REACT_ACT_ENVIRONMENT", false);
  vi.stubGlobal("scrollTo", () => {});
  vi.spyOn(console, "error").mockImplementation(() => {});
  const errors = [];
  const executor = createExecutor({
    timeouts,
    policy,
    onError: ({ message }) => errors.push(message),
  });
  onTestFinished(() => executor.dispose());
  const prompts = [];
  executor.onConfirm((request) => {
    prompts.push(request);
    request[answer]();
  });
  const client = new QueryClient();
  // The test's server closes after this, and must not cut off the last refresh.
  onTestFinished(() => waitFor(() => expect(client.isFetching()).toBe(0)));
  const location = { current: undefined };

  const Layout = ({ children }) => (
    <AgentProvider executor={executor}>
      {children}
      <AdminAgent resources={resources} {...agentProps} />
      {beside}
    </AgentProvider>
  );
  render(
    <StrictMode>
      <TestMemoryRouter initialEntries={[path]} locationCallback={(it) => (location.current = it)}>
        <CoreAdmin
          dataProvider={provider}
          queryClient={client}
          store={memoryStore()}
          layout={Layout}
          disableTelemetry
          {...adminProps}
        >
          <Resource name="orders" list={List} edit={Edit} {...orders} />
          <Resource name="customers" list={List} {...customers} />
        </CoreAdmin>
      </TestMemoryRouter>
    </StrictMode>,
  );
  await waitFor(() => {
    expect(client.getQueryCache().getAll().length).toBeGreaterThan(0);
    expect(client.getQueryCache().findAll({ predicate: isLoading })).toEqual([]);
  });
  await waitFor(() => expect(document.querySelector('[aria-busy="true"]')).toBeNull());

  const call = (id, args) => executor.call(id, args);
  async function read(query) {
    const receipt = await call("read_page", query);
    expect(receipt.error).toBeUndefined();
    return receipt.data;
  }
  const toolNames = () => executor.tools().map(({ name }) => name);
  return { executor, call, read, toolNames, prompts, errors, location, provider };
}

const isLoading = (query) => query.isActive() && query.state.status === "pending";

export const where = (field, op, value) => [{ field, op, value }];
