// @vitest-environment jsdom
import { act, render } from "@testing-library/react";
import { lazy, startTransition, Suspense, useEffect, useState } from "react";
import { AgentProvider, useAgentTool, usePages } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { expect, test, vi } from "vitest";
import { deferred, inBothModes, WATCHING } from "./harness.tsx";

const PATHS = ["/", "/orders/:id", "/files/*", "/docs/:lang?/start", "/设置"];

function App({ busy = false, ...options }) {
  const [current, open] = useState("/");
  usePages({ current, open, pages: PATHS.map((path) => ({ path, desc: "A page" })), ...options });
  return <main aria-busy={busy}>{current}</main>;
}

/** `/orders/old` redirects from an effect, in a transition. `/orders/new` is the lazy page. */
function LazyApp({ Page, hasFallback }) {
  const [current, open] = useState("/");
  usePages({ current, open, pages: [{ path: "/orders/:id", desc: "One order" }] });
  useEffect(() => {
    if (current === "/orders/old") startTransition(() => open("/orders/new"));
  }, [current]);
  return <Suspense key={hasFallback && current}>{current === "/orders/new" && <Page />}</Suspense>;
}

function Refund() {
  useAgentTool({ id: "refund", desc: "Refund.", run() {} });
  return null;
}

inBothModes((mount) => {
  const open = ({ executor }, path) => executor.call("open_page", { path });

  test("the model is told the pages, and which one is current", () => {
    const { executor } = mount(<App pages={[{ path: "/orders/:id", desc: "One order" }]} />);
    const { inputSchema } = executor.tools().find(({ name }) => name === "open_page");
    expect(inputSchema.properties.path.description).toContain("/orders/:id (One order)");
    expect(executor.describe().state).toEqual({ current_page: "/" });
  });

  test("the model is told which page has an action", () => {
    const pages = [{ path: "/orders/:id", desc: "One order", actions: ["edit", "refund"] }];
    const { executor } = mount(<App pages={pages} />);
    const { inputSchema } = executor.tools().find(({ name }) => name === "open_page");
    expect(inputSchema.properties.path.description).toContain("has the tools edit, refund");
  });

  test("an argument beside the path is refused", async () => {
    const { executor } = mount(<App />);
    const { error } = await executor.call("open_page", { path: "/orders/7", tab: "notes" });
    expect(error.message).toContain("tab: there is no such argument. Use only path.");
    expect(executor.describe().state).toEqual({ current_page: "/" });
  });

  test.each([
    ["a fallback", "/orders/new", true, undefined],
    ["a redirect's transition", "/orders/old", false, expect.stringContaining("to /orders/new.")],
  ])("it waits for %s to end", async (_, path, hasFallback, message) => {
    const chunk = deferred();
    const app = mount(<LazyApp Page={lazy(() => chunk.promise)} hasFallback={hasFallback} />);
    const receipt = open(app, path);
    await vi.waitFor(() => {
      app.clock.increment(100);
      expect(app.executor.calls()[0].actor.getSnapshot().context.problem).toContain("loading");
    });
    await new Promise((resolve) => setTimeout(resolve, 50));
    chunk.resolve({ default: Refund });
    await vi.waitFor(() => {
      app.clock.increment(100);
      expect(app.executor.calls()[0].receipt).toBeDefined();
    });
    const { error, changed } = await receipt;
    expect([error?.message, changed.actions.added]).toEqual([message, ["refund"]]);
  });

  test("every form of a listed pattern opens", async () => {
    const app = mount(<App />);
    for (const path of [
      "/orders/7",
      "/orders/a%2Fb/",
      "/orders/100%",
      "/orders/v1..2?tab=notes#top",
      "/files",
      "/files/a/b.txt",
      "/docs/start",
      "/docs/zh/start",
      "/%E8%AE%BE%E7%BD%AE",
      "/",
    ]) {
      expect([path, (await open(app, path)).error]).toEqual([path, undefined]);
      expect(app.container.textContent).toBe(path);
    }
  });

  test.each([
    [["/admin", "/orders", "/orders/7/delete", "/Orders/7"], "one of the listed pages: /, /orders"],
    [
      ["https://example.com/", "//example.com", "/\\example.com", "/\t/example.com", "/files/.. "],
      "a path inside the app",
    ],
    [["javascript:alert(1)", "orders/7", "?a=1", "", " /"], "a path inside the app"],
    [
      ["/files/../admin", "/files/%2e%2E/admin", "/orders/..%2Fadmin", "/orders/.", "/files//a"],
      'without ".", ".." or empty segments',
    ],
    [["/orders/:id", "/files/*"], "a value in place of"],
    [[`/orders/${"7".repeat(2_000)}`], "at most 2000 characters"],
    [[7, undefined], "a string"],
  ])("a path that is not listed or leaves the app is refused (%#)", async (paths, problem) => {
    const navigate = vi.fn();
    const app = mount(<App open={navigate} />);
    for (const path of paths) {
      expect((await open(app, path)).error).toEqual({
        code: "INVALID_PARAMS",
        message: expect.stringContaining(problem),
      });
    }
    expect(navigate).not.toHaveBeenCalled();
  });

  test.each([
    [{ busy: true }, 30_000, "the page is still loading"],
    [{ open: () => {}, timeout: 5_000 }, 5_000, "the app stayed on /"],
  ])("a page that never arrives fails at the deadline (%#)", async (props, deadline, cause) => {
    const app = mount(<App {...props} />);
    const receipt = open(app, "/orders/7");
    await app.reach(WATCHING);
    app.clock.increment(deadline - 1);
    await app.reach(WATCHING);
    app.clock.increment(1);
    expect((await receipt).error.message).toContain(cause);
  });

  test.each([
    () => Promise.reject(new Error("No route")),
    () => {
      throw new Error("No route");
    },
  ])("a router that fails ends the call with its error (%#)", async (navigate) => {
    const { error } = await open(mount(<App open={navigate} />), "/orders/7");
    expect(error.message).toContain("the router failed: No route");
  });

  test.each([
    [{ current: { pathname: "/" } }, "`current` must be a string"],
    [{ open: undefined }, "`open` must be a function"],
    [{ pages: undefined }, "`pages` must list at least one page"],
    [{ pages: [{ path: "/orders/[id]", desc: "One" }] }, "`pages[0]` needs"],
    [{ pages: ["/orders"] }, "`pages[0]` needs"],
    [{ timout: 5 }, 'Did you mean "timeout"?'],
  ])("the options %j are reported, and nothing opens", async (options, problem) => {
    const app = mount(<App {...options} />);
    expect((await open(app, "/")).error.code).toBe("ACTION_UNAVAILABLE");
    expect(app.errors).toEqual([expect.stringContaining(problem)]);
  });
});

test("the test agent opens a page", async () => {
  const agent = createTestAgent({ act });
  const { container } = render(
    <AgentProvider executor={agent.executor}>
      <App />
    </AgentProvider>,
  );
  expect((await agent.call("open_page", { path: "/orders/7" })).error).toBeUndefined();
  expect(container.textContent).toBe("/orders/7");
});
