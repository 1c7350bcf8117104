// @vitest-environment jsdom
import { render } from "@testing-library/react";
import { cloneElement, Component, memo, StrictMode, useEffect, useState } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { createMemoryRouter, Outlet, RouterProvider, useLocation, useNavigate } from "react-router";
import { createExecutor } from "surehand";
import { AgentProvider, usePages } from "surehand/react";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import * as wouter from "wouter";
import { memoryLocation } from "wouter/memory-location";

const pages = ["/", "/target", "/orders/:id"].map((path) => ({ path, desc: "A page" }));

class Plain extends Component<{ children }> {
  state = { mode: "fine" };
  static getDerivedStateFromError = () => ({ mode: "sorry" });
  render = () => (this.state.mode === "fine" ? this.props.children : <p>Sorry</p>);
}

class Legacy extends Component<{ children }> {
  state = { error: null };
  componentDidCatch = (error) => this.setState({ error });
  render = () => (this.state.error ? "Sorry" : this.props.children);
}

const Library = ({ children }) => <ErrorBoundary fallback={<p>Sorry</p>}>{children}</ErrorBoundary>;

function Broken(): never {
  throw new Error("No total");
}

function BreaksLater() {
  const [isBroken, setBroken] = useState(false);
  useEffect(() => void setTimeout(setBroken, 50, true), []);
  return isBroken ? <Broken /> : <h2>Report</h2>;
}

beforeEach(() => {
  // React and the router log each error that a boundary catches.
  vi.spyOn(console, "error").mockImplementation(() => {});
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const silence = (event) => event.preventDefault();
  window.addEventListener("error", silence);
  onTestFinished(() => window.removeEventListener("error", silence));
  globalThis.event = undefined;
});

function start(app) {
  const executor = createExecutor();
  render(
    <StrictMode>
      <AgentProvider executor={executor}>{app}</AgentProvider>
    </StrictMode>,
  );
  return (path) => executor.call("open_page", { path });
}

/** An app on wouter. `layout` is given the routes and the path. */
function startWouter(layout, target, order?) {
  function App() {
    const [current, open] = wouter.useLocation();
    usePages({ current, open, pages });
    const routes = (
      <wouter.Switch key={current.split("/")[1]}>
        <wouter.Route path="/target">{target}</wouter.Route>
        <wouter.Route path="/orders/:id">{({ id }) => order(id)}</wouter.Route>
        <wouter.Route>
          <h2>Home</h2>
        </wouter.Route>
      </wouter.Switch>
    );
    return layout(routes, current);
  }
  return start(
    <wouter.Router hook={memoryLocation().hook}>
      <App />
    </wouter.Router>,
  );
}

const titled = (routes, path) => (
  <div>
    <div>Acme</div>
    <h1>Title of {path}</h1>
    {routes}
  </div>
);

const crashed = (cause = "") => ({
  ok: false,
  error: {
    code: "EXPECTATION_FAILED",
    message: expect.stringContaining(`the app shows an error in place of the page${cause}`),
  },
});
const BROKEN_PART = { ok: true, warnings: [expect.stringContaining("A part of the page")] };

describe.each([
  ["a class", Plain, ""],
  ["a class with only componentDidCatch", Legacy, ": No total"],
  ["react-error-boundary", Library, ": No total"],
])("with %s as the boundary", (_, Boundary, cause) => {
  const around = (routes, path) => titled(<Boundary>{routes}</Boundary>, path);
  const widget = (
    <Boundary>
      <Broken />
    </Boundary>
  );

  test("a crash around the routes fails the call, and so does each page that it hides", async () => {
    const open = startWouter(around, <Broken />);
    for (const path of ["/target", "/target", "/"]) {
      expect(await open(path)).toMatchObject(crashed(cause));
    }
  });

  test("a crash inside the route fails the call, and the next page opens", async () => {
    const open = startWouter(titled, widget);
    expect(await open("/target")).toMatchObject(crashed(cause));
    expect((await open("/")).error).toBeUndefined();
  });

  test("a broken widget on a page that works is a warning", async () => {
    const open = startWouter(
      titled,
      <section>
        <h2>Sales</h2>
        {widget}
      </section>,
    );
    expect(await open("/target")).toMatchObject(BROKEN_PART);
    expect((await open("/target")).error).toBeUndefined();
  });
});

test("a crash shortly after the page has arrived fails the call", async () => {
  const open = startWouter(
    titled,
    <Library>
      <BreaksLater />
    </Library>,
  );
  expect(await open("/target")).toMatchObject(crashed(": No total"));
});

test("a layout that each page renders anew is not taken for the page", async () => {
  const layout = (routes, path) => (
    <div key={path}>
      <header>{path}</header>
      <p>Acme</p>
      <Plain>{routes}</Plain>
    </div>
  );
  expect(await startWouter(layout, <Broken />)("/target")).toMatchObject(crashed());
});

test("a boundary above usePages gives its error", async () => {
  function App() {
    const [current, open] = useState("/");
    usePages({ current, open, pages });
    return current === "/target" && <Broken />;
  }
  const open = start(
    <Library>
      <App />
    </Library>,
  );
  expect(await open("/target")).toMatchObject(crashed(": No total"));
});

test.each([
  [
    "a widget",
    (id, body) => (
      <div>
        Order {id}
        <Plain>{body}</Plain>
      </div>
    ),
    BROKEN_PART,
  ],
  [
    "the page",
    (id, body) => (
      <Plain>
        <p>
          Order {id}
          {body}
        </p>
      </Plain>
    ),
    crashed(),
  ],
])("from one record to the next, %s crashes", async (_, view, receipt) => {
  const layout = (routes, path) => (
    <>
      <h1>{path}</h1>
      <main>{routes}</main>
    </>
  );
  const open = startWouter(layout, null, (id) => view(id, id === "2" ? <Broken /> : <b>Total</b>));
  expect((await open("/orders/1")).warnings).toBeUndefined();
  expect(await open("/orders/2")).toMatchObject(receipt);
});

test.each([
  ["stays mounted", () => "same", () => ""],
  ["is mounted anew", (id) => id, (id) => id],
])("a broken widget that %s does not fail the next record's form", async (_, keyOf, valueOf) => {
  const open = startWouter(
    (routes) => routes,
    null,
    (id) => (
      <div key={keyOf(id)}>
        <Plain>
          <Broken />
        </Plain>
        <h1>Edit order</h1>
        <input defaultValue={valueOf(id)} />
      </div>
    ),
  );
  await open("/orders/1");
  expect(await open("/orders/2")).toMatchObject(BROKEN_PART);
});

test.each([
  [
    "in an aside",
    (routes, widget) => (
      <>
        <aside>{widget}</aside>
        {routes}
      </>
    ),
  ],
  [
    "outside main",
    (routes, widget) => (
      <>
        {widget}
        <main>{routes}</main>
      </>
    ),
  ],
])("a widget that was broken before, %s, does not fail even an empty page", async (_, layout) => {
  const open = startWouter(
    (routes) =>
      layout(
        routes,
        <Plain>
          <Broken />
        </Plain>,
      ),
    null,
  );
  const { error, warnings } = await open("/target");
  expect([error, warnings]).toEqual([undefined, undefined]);
});

test("boundaries that have caught nothing, and a logged error, change nothing", async () => {
  class Clones extends Plain {
    render = () => cloneElement(this.props.children, { extra: true });
  }
  const Page = memo(function Page() {
    useEffect(() => console.error(new Error("Only logged")));
    return <h2>Report</h2>;
  });
  const layout = (routes) => (
    <Plain>
      <>
        {routes}
        <Clones>
          <Page />
        </Clones>
        <Legacy>
          <Page />
        </Legacy>
        <Plain>{null}</Plain>
      </>
    </Plain>
  );
  const { error, warnings } = await startWouter(layout, null)("/target");
  expect([error, warnings]).toEqual([undefined, undefined]);
});

describe("with React Router's errorElement", () => {
  function Shell() {
    usePages({ current: useLocation().pathname, open: useNavigate(), pages });
    return <Outlet />;
  }
  const errorElement = <p>Sorry</p>;
  const missing = () => Promise.reject(new Response("", { status: 404 }));
  const refuse = () => Promise.reject(new Error("No access"));

  test.each([
    ["a render error", { element: <Broken />, errorElement }, ": No total"],
    ["a loader's error", { loader: refuse, element: null, errorElement }, ": No access"],
    ["a loader's response", { loader: missing, element: null, errorElement }, ": HTTP 404"],
    ["an error that reaches the root", { element: <Broken /> }, ": No total"],
  ])("%s fails the call, even inside a new layout", async (_, route, cause) => {
    const section = {
      element: (
        <div>
          <h2>Settings</h2>
          <Outlet />
        </div>
      ),
      children: [{ path: "/target", ...route }],
    };
    const home = { path: "/", element: <h2>Home</h2>, errorElement };
    const router = createMemoryRouter([{ element: <Shell />, children: [home, section] }]);
    onTestFinished(() => router.dispose());
    const open = start(<RouterProvider router={router} />);
    expect(await open("/target")).toMatchObject(crashed(cause));
    await router.navigate("/");
    await vi.waitFor(() => expect(document.body.textContent).toBe("Home"));
    expect((await open("/")).error).toBeUndefined();
  });
});
