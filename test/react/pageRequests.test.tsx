// @vitest-environment jsdom
import { once } from "node:events";
import { createServer } from "node:http";
import { render } from "@testing-library/react";
import { StrictMode, useEffect, useState } from "react";
import { createExecutor } from "surehand";
import { AgentProvider, usePages, useRecords } from "surehand/react";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Router, useLocation } from "wouter";
import { memoryLocation } from "wouter/memory-location";

// `/401/300` answers with that status after 300 ms. `/hang` never answers.
const server = createServer(({ url }, response) => {
  const [status, delay = 0] = url.slice(1).split("/").map(Number);
  const answer = () => response.writeHead(status, { "access-control-allow-origin": "*" }).end("[]");
  if (status) setTimeout(answer, delay);
});
beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => server.close().closeAllConnections());

const urlOf = (path) => `http://127.0.0.1:${server.address().port}${path}`;
const get = (path, init?) => fetch(urlOf(path), init).catch(() => undefined);
const post = (path) => get(path, { method: "POST" });
const getByXhr = (path) =>
  new Promise((onloadend) => {
    const request = Object.assign(new XMLHttpRequest(), { onloadend });
    request.open("GET", urlOf(path));
    request.send();
  });

/** Opens a page that calls `load` as it mounts, and goes to the path that `load` gives, if any. */
function open(load, { hasList = false, timeout = undefined as unknown, ...options } = {}) {
  function Target() {
    const [, navigate] = useLocation();
    const [items, setItems] = useState(hasList ? undefined : []);
    useRecords(items, { fields: () => ({}) });
    useEffect(() => {
      let isMounted = true;
      load().then((to) => isMounted && (typeof to === "string" ? navigate(to) : setItems([])));
      return () => void (isMounted = false);
    }, [navigate]);
    return <h1>Target</h1>;
  }
  function App() {
    const [current, open] = useLocation();
    usePages({ current, open, timeout, pages: [{ path: "/target", desc: "A page" }] });
    return current === "/target" && <Target />;
  }
  const executor = createExecutor(options);
  const router = memoryLocation();
  render(
    <StrictMode>
      <AgentProvider executor={executor}>
        <Router hook={router.hook}>
          <App />
        </Router>
      </AgentProvider>
    </StrictMode>,
  );
  return { executor, router, receipt: executor.call("open_page", { path: "/target" }) };
}

const after = (ms, value?) => new Promise((resolve) => setTimeout(resolve, ms, value));

test.each([
  ["fetch", () => get("/401/400")],
  ["XMLHttpRequest", () => getByXhr("/401/400")],
  ["a POST", () => post("/401/400")],
  ["a second request", () => get("/200/200").then(() => get("/401/300"))],
  ["a request and a timer", () => get("/401/200").then(() => after(100))],
])("a redirect after a session check by %s is a failure", async (_, check) => {
  const { error } = await open(() => check().then(() => "/login")).receipt;
  expect(error).toEqual({
    code: "EXPECTATION_FAILED",
    message: expect.stringContaining("the app redirected to /login"),
  });
});

test.each([
  ["a refused POST", () => post("/500")],
  ["a long poll", () => get("/hang")],
])("%s does not fail a page that is open", async (_, load) => {
  const { error, warnings } = await open(load, { timeout: 1_000 }).receipt;
  expect([error, warnings]).toEqual([undefined, undefined]);
});

test("a list is waited for as long as its request is open", async () => {
  const { error, warnings } = await open(() => get("/200/2400"), { hasList: true }).receipt;
  expect([error, warnings]).toEqual([undefined, undefined]);
});

test("a list whose request never ends fails at the deadline", async () => {
  const { error } = await open(() => get("/hang"), { hasList: true, timeout: 500 }).receipt;
  expect(error.message).toContain("the page is still loading");
});

test.each([
  [undefined, true],
  [false, false],
])("with `requests: %s`, fetch is wrapped at most during the call", async (requests, isWrapped) => {
  const own = fetch;
  let during;
  await open(async () => void (during = fetch), { requests }).receipt;
  expect([during !== own, fetch === own]).toEqual([isWrapped, true]);
});

test.each(["/", "/login"])("a redirect to %s after the call is a late failure", async (to) => {
  const { executor, router, receipt } = open(async () => {});
  expect((await receipt).ok).toBe(true);
  router.navigate(to);
  await vi.waitFor(() => expect(executor.calls()[0].late).toMatchObject({ ok: false }), 5_000);
});

test("the browser's Back button is no late failure", async () => {
  const { executor, router, receipt } = open(async () => {});
  await receipt;
  window.dispatchEvent(new PopStateEvent("popstate"));
  router.navigate("/");
  await after(600);
  expect(executor.calls()[0].late).toBeUndefined();
});
