import { QueryClient, useQuery } from "@tanstack/react-query";
import { Activity, lazy, Suspense, useEffect, useState } from "react";
import {
  BrowserRouter,
  createBrowserRouter,
  createHashRouter,
  createMemoryRouter,
  Navigate,
  Outlet,
  redirect,
  useBlocker,
  useLoaderData,
  useLocation,
  useNavigate,
  useNavigation,
  useParams,
  useRoutes,
} from "react-router";
import { RouterProvider } from "react-router/dom";
import {
  ConfirmPrompt,
  useAgentTool,
  useFlow,
  useFormTool,
  usePages,
  useRecords,
} from "surehand/react";
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { page } from "vitest/browser";
import { mountLive } from "./mountLive.tsx";

// Longer than `timeouts.expect` and `timeouts.settle` here, so that neither can explain a wait.
const SLOW = 500;
const timeouts = { expect: 150, settle: 50, run: 4_000 };
const after = (ms, value?) => new Promise((resolve) => setTimeout(resolve, ms, value));

const LISTED = ["/", "/orders", "/orders/:id", "/target", "/edit", "/outside"];

function Shell() {
  usePages({
    current: useLocation().pathname,
    open: useNavigate(),
    pages: LISTED.map((path) => ({ path, desc: `The page at ${path}` })),
  });
  useFlow({
    id: "refund_7",
    desc: "Refund order 7.",
    steps: [{ action: "open_page", args: { path: "/orders/7" } }, { action: "refund" }],
    result: (_, [, refund]) => refund.data,
  });
  return (
    <>
      <Outlet />
      <ConfirmPrompt />
    </>
  );
}

function Offers({ id, data = id }) {
  useAgentTool({ id, desc: id, kind: "read", run: () => data });
  return <h1>{id}</h1>;
}

const Orders = () => <Offers id="search" data={useLocation().search} />;
const Order = () => <Offers id="refund" data={useParams().id} />;

function Redirects({ to, when }) {
  const navigate = useNavigate();
  useEffect(() => {
    let isMounted = true;
    when().then(() => isMounted && navigate(to, { replace: true }));
    return () => void (isMounted = false);
  }, [navigate, to, when]);
  return <h1>Target</h1>;
}

function Unloaded() {
  useRecords(undefined, { type: "note", fields: () => ({}) });
  return null;
}

function Edit() {
  const form = useFormTool({ id: "edit", desc: "Edit." });
  const [status, setStatus] = useState("");
  return (
    <form ref={form} onSubmit={(event) => (event.preventDefault(), setStatus("Saved"))}>
      <input name="note" aria-label="Note" />
      <p role="status">{status}</p>
      <button>Save</button>
    </form>
  );
}

const routesWith = (target, shell = <Shell />, more = []) => [
  {
    element: shell,
    children: [
      { path: "/", element: <h1>Home</h1> },
      { path: "/orders", element: <Orders /> },
      { path: "/orders/:id", element: <Order /> },
      { path: "/edit", element: <Edit /> },
      { path: "/login", element: <Offers id="sign_in" /> },
      { path: "/target", ...target },
      ...more,
    ],
  },
  { path: "/outside", element: <h1>Outside</h1> },
];

const dataRouter = (create) => (routes) => {
  const router = create(routes);
  onTestFinished(() => router.dispose());
  return <RouterProvider router={router} />;
};
const Declared = ({ routes }) => useRoutes(routes);
const ROUTERS = {
  browser: dataRouter(createBrowserRouter),
  hash: dataRouter(createHashRouter),
  memory: dataRouter(createMemoryRouter),
  declarative: (routes) => (
    <BrowserRouter>
      <Declared routes={routes} />
    </BrowserRouter>
  ),
};

function start(router, ...routes: Parameters<typeof routesWith>) {
  const ui = <Suspense>{ROUTERS[router](routesWith(...routes))}</Suspense>;
  const executor = mountLive(ui, { timeouts });
  return { executor, open: (path) => executor.call("open_page", { path }) };
}

const slowly = (element) => {
  const Page = lazy(() => after(SLOW, { default: () => element }));
  return <Page />;
};
const arrived = (...added) => ({ ok: true, changed: { actions: { added } } });
const failed = (cause) => ({
  ok: false,
  ran: true,
  error: { code: "EXPECTATION_FAILED", message: expect.stringContaining(cause) },
});

const testPage = location.href;
// WebKit allows 100 changes to the history in 10 seconds. With an `idx`, React Router makes one less.
beforeEach(() => history.replaceState({ idx: 0 }, "", "/"));
afterAll(() => history.replaceState(null, "", testPage));

describe.each(Object.keys(ROUTERS))("with React Router's %s router", (router) => {
  test("a page with a param opens, and the receipt names its actions", async () => {
    const { executor, open } = start(router, {});
    expect(await open("/orders/7")).toEqual({
      ok: true,
      action: { id: "open_page", description: "Open a page of the app." },
      expect: "The page is open and has loaded",
      changed: {
        observed: true,
        state: [{ key: "current_page", from: "/", to: "/orders/7" }],
        actions: { added: ["refund"], removed: [] },
      },
    });
    expect((await open("/orders/订单 8/")).ok).toBe(true);
    expect((await executor.call("refund")).data).toBe("订单 8");
  });

  test("a query opens, changes and clears, and asking twice is harmless", async () => {
    const { executor, open } = start(router, {});
    for (const query of ["?status=paid", "?status=open&q=a%20b", "?status=open&q=a%20b", ""]) {
      expect((await open(`/orders${query}`)).ok).toBe(true);
      expect((await executor.call("search")).data).toBe(query);
    }
  });

  test("a page that redirects as it renders is a failure that says where it led", async () => {
    const { open } = start(router, { element: <Navigate to="/login" replace /> });
    expect(await open("/target")).toMatchObject({
      ...failed("the app redirected to /login."),
      changed: { actions: { added: ["sign_in"] } },
    });
  });

  test("a page that redirects from a timer is a failure", async () => {
    const { open } = start(router, { element: <Redirects to="/login" when={() => after(100)} /> });
    expect(await open("/target")).toMatchObject(failed("the app redirected to /login."));
  });

  test("it waits for a lazy component behind a fallback", async () => {
    const fallback = <p>Loading</p>;
    const element = <Suspense fallback={fallback}>{slowly(<Offers id="export" />)}</Suspense>;
    expect(await start(router, { element }).open("/target")).toMatchObject(arrived("export"));
  });

  test("it waits while React keeps the old page in place of a lazy one", async () => {
    const { open } = start(router, { element: slowly(<Offers id="export" />) });
    expect(await open("/target")).toMatchObject(arrived("export"));
  });

  test("a redirect to a lazy page is not taken for an arrival", async () => {
    const more = [{ path: "/slow", element: slowly(<h1>Slow</h1>) }];
    const { open } = start(router, { element: <Navigate to="/slow" /> }, undefined, more);
    expect(await open("/target")).toMatchObject(failed("redirected to /slow"));
  });
});

test("it waits for a lazy route and its loader", async () => {
  const Component = () => <Offers id={useLoaderData()} />;
  const route = { lazy: () => after(SLOW, { Component, loader: () => after(SLOW, "export") }) };
  expect(await start("browser", route).open("/target")).toMatchObject(arrived("export"));
});

test("it does not wait for a fallback in a hidden part of the page", async () => {
  const Never = lazy(() => new Promise(() => {}));
  const element = (
    <Activity mode="hidden">
      <Suspense fallback={<p>Loading</p>}>
        <Never />
      </Suspense>
    </Activity>
  );
  const { open } = start("browser", { element });
  expect((await open("/target")).ok).toBe(true);
  await after(100);
  expect((await open("/target")).ok).toBe(true);
});

test("it waits for records that are loading", async () => {
  function List() {
    const [items, setItems] = useState();
    useEffect(() => void after(SLOW, [{ id: "1" }]).then(setItems), []);
    useRecords(items, { fields: () => ({}) });
    return null;
  }
  const { executor, open } = start("browser", { element: <List /> });
  expect((await open("/target")).ok).toBe(true);
  expect(executor.describe().records).toMatchObject([{ id: "1" }]);
});

test("a list that had not loaded before the navigation is not the page's", async () => {
  const shell = (
    <>
      <Shell />
      <Unloaded />
    </>
  );
  const { error, warnings } = await start("browser", {}, shell).open("/orders");
  expect([error, warnings]).toEqual([undefined, undefined]);
});

test("a disabled query on the page is a warning", async () => {
  function Notes() {
    const { data } = useQuery({ queryKey: ["notes"], queryFn: () => [], enabled: false }, client);
    useRecords(data, { fields: () => ({}) });
    return <h1>Notes</h1>;
  }
  const client = new QueryClient();
  expect(await start("browser", { element: <Notes /> }).open("/target")).toMatchObject({
    ok: true,
    warnings: [expect.stringContaining("A list on the page has not loaded")],
  });
});

test("a page may tidy its query from a timer", async () => {
  const element = <Redirects to="/target?status=paid&page=1" when={() => after(100)} />;
  const { open } = start("browser", { element });
  expect((await open("/target?status=PAID&search=")).error).toBeUndefined();
  expect(location.search).toBe("?status=paid&page=1");
});

test.each([
  ["/login?next=1", "redirected to /login?next=1"],
  ["/", "stayed on /. It may have blocked the navigation, or redirected back"],
  ["/outside", "went to /outside, where `usePages` is not mounted"],
])("a loader's redirect to %s is a failure", async (to, cause) => {
  const { open } = start("browser", { loader: () => after(SLOW, redirect(to)) });
  expect(await open("/target")).toMatchObject(failed(cause));
});

test("a redirect to a page with a slow loader is seen if the app marks itself busy", async () => {
  const Busy = () => (
    <main aria-busy={useNavigation().state !== "idle"}>
      <Shell />
    </main>
  );
  const more = [{ path: "/slow", loader: () => after(SLOW, null), element: null }];
  const { open } = start("browser", { element: <Navigate to="/slow" /> }, <Busy />, more);
  expect(await open("/target")).toMatchObject(failed("redirected to /slow"));
});

test("the app may add defaults to a query, but not drop what was asked", async () => {
  const loader = ({ request }) =>
    request.url.endsWith("?page=1") ? null : redirect("/target?page=1");
  const { open } = start("browser", { loader, element: null });
  expect(await open("/target?page=9")).toMatchObject(failed("redirected to /target?page=1"));
  await open("/");
  expect((await open("/target")).ok).toBe(true);
});

test("a blocker fails the call, even for another query of the same page", async () => {
  const Blocks = () => void useBlocker(true);
  const { open } = start("browser", { Component: Blocks });
  await open("/target?tab=1");
  for (const path of ["/orders", "/target?tab=2", "/target"]) {
    expect(await open(path)).toMatchObject(failed("stayed on /target?tab=1."));
  }
});

test("a layout that remounts on each page still sees the arrival", async () => {
  const Keyed = () => <Shell key={useLocation().pathname} />;
  const { open } = start("browser", { element: <Navigate to="/login" /> }, <Keyed />);
  expect(await open("/orders")).toMatchObject(arrived("search"));
  expect(await open("/target")).toMatchObject(failed("redirected to /login"));
});

test("a flow opens a page and calls an action there", async () => {
  expect(await start("browser", {}).executor.call("refund_7")).toMatchObject({
    ok: true,
    data: "7",
  });
});

test("the person is asked before unsaved changes are lost, and not once they are saved", async () => {
  const { open } = start("browser", {});
  await open("/edit");
  await page.getByLabelText("Note").fill("Draft");

  const declined = open("/orders");
  await expect.element(page.getByText("Your unsaved changes will be lost.")).toBeVisible();
  await page.getByRole("button", { name: "Decline" }).click();
  expect((await declined).error.code).toBe("CONFIRMATION_DECLINED");
  await expect.element(page.getByLabelText("Note")).toHaveValue("Draft");

  const approved = open("/orders");
  await page.getByRole("button", { name: "Approve" }).click();
  expect(await approved).toMatchObject(arrived("search"));

  await open("/edit");
  await page.getByLabelText("Note").fill("Final");
  await page.getByRole("button", { name: "Save" }).click();
  expect(await open("/orders")).toMatchObject(arrived("search"));
});
