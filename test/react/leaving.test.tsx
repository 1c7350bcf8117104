// @vitest-environment jsdom
import { render } from "@testing-library/react";
import * as React from "react";
import { flushSync } from "react-dom";
import { createExecutor } from "surehand";
import {
  AgentProvider,
  useAgentState,
  useAgentTool,
  useRecords,
  useResource,
} from "surehand/react";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { SimulatedClock } from "xstate";
import { deferred, nextTurn } from "./harness.tsx";

const { Activity, Component, Fragment, StrictMode, Suspense, useState } = React;
const never = new Promise(() => {});

class Boundary extends Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  render() {
    return this.state.error ? <p>{this.state.error.message}</p> : this.props.children;
  }
}

/** Crashes or suspends when it is told to, and is hidden or unmounted by `Frame`. */
function Saver({ fate, setFate, onRun, expectation }) {
  useAgentTool({ id: "save", desc: "Save.", run: () => onRun(setFate), ...expectation?.(fate) });
  if (fate === "crashes") throw new Error("Render failed");
  if (fate === "suspends") throw never;
  return null;
}

function Frame({ Catch = Boundary, ...props }) {
  const [fate, setFate] = useState("shown");
  const saver = fate !== "unmounts" && (
    <Saver key={fate === "remounts" ? 2 : 1} fate={fate} setFate={setFate} {...props} />
  );
  return (
    <Catch>
      <Suspense>
        {Activity ? (
          <Activity mode={fate === "hides" ? "hidden" : "visible"}>{saver}</Activity>
        ) : (
          saver
        )}
      </Suspense>
    </Catch>
  );
}

const promising = (check) => (fate) => ({
  expect: { desc: "Saved", check: (context) => check(fate, context) },
});
const UNDECIDED = [
  ["a slow check", (its) => nextTurn().then(() => its === "shown")],
  ["a check that reads `data`", (its, { data }) => data === undefined && its === "shown"],
];
const FATES = ["crashes", "suspends", "unmounts", ...(Activity ? ["hides"] : [])];

describe.each([
  ["without StrictMode", Fragment],
  ["in StrictMode", StrictMode],
])("%s", (_, Mode) => {
  beforeEach(() => {
    // React logs each crash, and reports one that nothing catches.
    vi.spyOn(console, "error").mockImplementation(() => {});
    vi.spyOn(console, "warn").mockImplementation(() => {});
    const quiet = (event) => event.preventDefault();
    window.addEventListener("error", quiet);
    onTestFinished(() => window.removeEventListener("error", quiet));
    globalThis.event = undefined;
  });

  function setUp() {
    const clock = new SimulatedClock();
    const executor = createExecutor({ clock, onError() {} });
    async function finish(...call) {
      let receipt;
      void executor.call(...call).then((given) => (receipt = given));
      for (let turns = 0; !receipt; turns++) {
        await nextTurn();
        if (turns > 10) clock.increment(250);
      }
      return receipt;
    }
    const show = (ui) => render(<Mode>{ui}</Mode>);
    return { executor, finish, show };
  }

  function save(props, Outer = Fragment) {
    const { executor, finish, show } = setUp();
    const view = show(
      <Outer>
        <AgentProvider executor={executor}>
          <Frame {...props} />
        </AgentProvider>
      </Outer>,
    );
    return Object.assign(finish("save"), view);
  }

  describe.each(FATES)("when the run's component %s", (fate) => {
    test.each([
      ["a check", (its) => its === "shown"],
      ["an async check", async (its) => its === "shown"],
      // An orderly unmount vouches for these, of which it is unknown whether they held before.
      ...(fate === "unmounts" ? [] : UNDECIDED),
    ])("%s from its old render is no success", async (_, check) => {
      const receipt = await save({ onRun: (set) => set(fate), expectation: promising(check) });
      expect(receipt).toMatchObject({
        ran: true,
        error: { code: "EXPECTATION_FAILED", message: expect.stringContaining("its last render") },
      });
    });

    test("a check that turned true on live state is a success", async () => {
      const store = { isSaved: false };
      const onRun = (set) => ((store.isSaved = true), set(fate));
      const receipt = await save({ onRun, expectation: promising(() => store.isSaved) });
      expect(receipt).toMatchObject({ ok: true, expect: "Saved" });
    });
  });

  test.each(UNDECIDED)(
    "%s is no success if its component was removed from behind a fallback",
    async (_, check) => {
      function Removable(props) {
        const [fate, setFate] = useState("shown");
        const saver = <Saver fate={fate} setFate={setFate} {...props} />;
        return fate !== "unmounts" && <Suspense>{saver}</Suspense>;
      }
      const { executor, finish, show } = setUp();
      show(
        <AgentProvider executor={executor}>
          <Removable
            onRun={async (set) => {
              for (const fate of ["suspends", "unmounts"])
                await nextTurn().then(() => flushSync(() => set(fate)));
            }}
            expectation={promising(check)}
          />
        </AgentProvider>,
      );
      expect((await finish("save")).error?.code).toBe("EXPECTATION_FAILED");
    },
  );

  test.each([
    [true, (fate) => fate === "remounts"],
    [false, (fate) => fate === "shown"],
  ])("a remounted component's own check decides (ok: %s)", async (ok, check) => {
    const receipt = await save({ onRun: (set) => set("remounts"), expectation: promising(check) });
    expect(receipt.ok).toBe(ok);
  });

  describe.each([
    // React 18 throws a crash that nothing catches from its own task, where no test can catch it.
    ...(Activity ? [["with no boundary", Fragment]] : []),
    ["into a boundary around the provider", Boundary],
  ])("when the whole tree crashes %s", (_, Outer) => {
    const crash = (set) => set("crashes");
    test.each([
      ["with no expectation", { onRun: crash }],
      ["whose old render agrees", { onRun: crash, expectation: promising(() => true) }],
      ["that is async", { onRun: (set) => nextTurn().then(() => crash(set)) }],
      ["that is still running", { onRun: (set) => (crash(set), nextTurn()) }],
      ["in a transition", { onRun: (set) => React.startTransition(() => crash(set)) }],
    ])("a call %s fails, and names the error", async (_, props) => {
      expect(await save({ ...props, Catch: Fragment }, Outer)).toMatchObject({
        ran: true,
        error: { code: "EXECUTION_FAILED", message: expect.stringContaining("Render failed") },
      });
    });
  });

  test("a crash into the app's own boundary gives a warning, with no expectation too", async () => {
    expect((await save({ onRun: (set) => set("crashes") })).warnings).toEqual([
      "The component that declares the action crashed during the call.",
    ]);
  });

  test("a late result is no success on the last render of an app that has crashed", async () => {
    const { executor, finish, show } = setUp();
    const reply = deferred();
    const onRun = (setFate) => reply.promise.then(() => setFate("crashes"));
    show(
      <Boundary>
        <AgentProvider executor={executor}>
          <Frame
            Catch={Fragment}
            onRun={onRun}
            expectation={promising((fate) => fate === "shown")}
          />
        </AgentProvider>
      </Boundary>,
    );
    expect((await finish("save")).error.code).toBe("EXECUTION_TIMEOUT");
    reply.resolve();
    // A call that hangs lets the time pass.
    executor.register({ id: "wait", desc: "Wait.", run: () => never });
    await finish("wait");
    expect(executor.calls().find(({ late }) => late).late.ok).toBe(false);
  });

  test("a boundary around the provider still gets the app's own error", async () => {
    const call = save({ onRun: (set) => set("crashes"), Catch: Fragment }, Boundary);
    await call;
    expect(call.container.textContent).toBe("Render failed");
  });

  test("a component that is removed while suspended leaves nothing registered", async () => {
    const { executor, finish, show } = setUp();
    const item = { id: "a" };
    function Everything({ fate }) {
      useAgentTool({ id: "save", desc: "Save.", run() {} });
      useAgentState("filter", "all");
      useRecords([item], { type: "task", fields: () => ({}) });
      const find = async () => ({ items: [item], total: 1 });
      useResource({ type: "order", get: async () => [item], find, fields: () => ({}) });
      if (fate === "suspends") throw never;
      return null;
    }
    let setFate;
    function Page() {
      const [fate, set] = useState("absent");
      React.useEffect(() => void (setFate = set), []);
      return (
        fate !== "absent" && (
          <Suspense>
            <Everything fate={fate} />
          </Suspense>
        )
      );
    }
    show(
      <AgentProvider executor={executor}>
        <Page />
      </AgentProvider>,
    );
    async function pageAfter(...fates) {
      for (const fate of fates) flushSync(() => setFate(fate));
      await nextTurn();
      return JSON.stringify([executor.describe(), executor.tools(), await finish("read_page")]);
    }

    const empty = await pageAfter();
    const full = await pageAfter("shown");
    for (const name of ["save", "filter", "task", "order"]) expect(full).toContain(`"${name}"`);
    expect(await pageAfter("suspends", "absent")).toBe(empty);
  });

  describe("a provider's policy", () => {
    function guarded(policy = () => "allow", first = "shown") {
      const app = setUp();
      const run = vi.fn();
      app.executor.register({ id: "wipe", desc: "Wipe.", run });
      let setFate;
      let onCommit;
      function Fate({ fate }) {
        if (fate === "crashes") throw new Error("Render failed");
        if (fate === "suspends") throw never;
        return null;
      }
      function Root() {
        const [fate, set] = useState(first);
        React.useInsertionEffect(() => void (setFate = set), []);
        React.useLayoutEffect(() => onCommit?.());
        const provider = (
          <AgentProvider executor={app.executor} policy={fate === "remounts" ? undefined : policy}>
            <Fate fate={fate} />
          </AgentProvider>
        );
        const key = fate === "remounts" ? 2 : 1;
        const shown = Activity ? (
          <Activity mode={fate === "hides" ? "hidden" : "visible"}>{provider}</Activity>
        ) : (
          provider
        );
        return <Boundary>{fate !== "unmounts" && <Suspense key={key}>{shown}</Suspense>}</Boundary>;
      }
      app.show(<Root />);
      return {
        ...app,
        run,
        meet: (fate) => flushSync(() => setFate(fate)),
        /** Resolves after an update that is not urgent has committed, and before its passive effects. */
        meetLater: (fate) => {
          const committed = deferred();
          onCommit = () => {
            // React puts passive effects off to another task only once it has worked for 5 ms.
            for (const start = performance.now(); performance.now() < start + 6;);
            committed.resolve();
          };
          setFate(fate);
          return committed.promise;
        },
      };
    }

    test.each([
      "unmounts",
      "crashes",
      "suspends and unmounts",
      "suspends and crashes",
      "suspends and returns and suspends and unmounts",
      ...(Activity ? ["hides and unmounts", "hides and suspends and unmounts"] : []),
    ])("fails closed when the provider %s, until another takes its place", async (fates) => {
      const { executor, finish, show, run, meet } = guarded();
      for (const fate of fates.split(" and ")) meet(fate);
      await nextTurn();
      for (const id of ["wipe", "read_page"]) {
        expect((await finish(id)).error?.code).toBe("PERMISSION_DENIED");
      }
      expect(run).not.toHaveBeenCalled();

      show(<AgentProvider executor={executor} />);
      expect((await finish("wipe")).ok).toBe(true);
    });

    test.each(["unmounts", "crashes"])(
      "fails closed as soon as a suspended provider %s",
      async (fate) => {
        const { executor, run, meet, meetLater } = guarded();
        meet("suspends");
        await meetLater(fate);
        expect((await executor.call("wipe")).error?.code).toBe("PERMISSION_DENIED");
        expect(run).not.toHaveBeenCalled();
      },
    );

    test("ends when a suspended provider is replaced", async () => {
      const { finish, meet } = guarded(() => ({ deny: "Not now" }));
      meet("suspends");
      meet("remounts");
      await nextTurn();
      expect((await finish("wipe")).ok).toBe(true);
    });

    test("a run that ends just after its suspended provider has crashed is no success", async () => {
      const { executor, run, meet, meetLater } = guarded();
      meet("suspends");
      run.mockImplementation(() => meetLater("crashes"));
      expect((await executor.call("wipe")).error?.code).toBe("EXECUTION_FAILED");
    });

    test.each(["suspends", ...(Activity ? ["hides"] : [])])(
      "goes on applying when the provider %s",
      async (fate) => {
        const { finish, meet } = guarded(({ caller }) =>
          caller === "app" ? "allow" : { deny: "No" },
        );
        meet(fate);
        expect((await finish("wipe")).ok).toBe(true);
        expect((await finish("wipe", {}, { caller: "webmcp" })).ok).toBe(false);
      },
    );

    test.each(["crashes", "suspends"])("applies if the first render %s", async (first) => {
      const { finish } = guarded(() => ({ deny: "Not now" }), first);
      expect((await finish("wipe")).error.message).toContain("Not now");
    });

    test("denies a call if the provider goes while the policy makes up its mind", async () => {
      const decision = deferred();
      const { executor, meet } = guarded(() => decision.promise);
      const receipt = executor.call("wipe");
      await nextTurn();
      meet("unmounts");
      decision.resolve("allow");
      expect((await receipt).error.code).toBe("PERMISSION_DENIED");
    });

    test("refuses a call if the provider goes while its row is being fetched", async () => {
      const { executor, run, meet } = guarded();
      const rows = deferred();
      executor.exposeResource({ type: "order", get: () => rows.promise, fields: () => ({}) });
      executor.register({ id: "pay", desc: "Pay.", forRecords: "order", run });
      const receipt = executor.call("pay", { record: "o1" });
      await nextTurn();
      meet("unmounts");
      rows.resolve([{ id: "o1" }]);
      expect((await receipt).error?.code).toBe("PERMISSION_DENIED");
      expect(run).not.toHaveBeenCalled();
    });

    test("refuses a row of a many call if the provider goes just after allowing it", async () => {
      let answers = 0;
      const { executor, run, meet } = guarded(() => {
        // The first answer is for the whole call.
        if (++answers === 2) queueMicrotask(() => meet("unmounts"));
        return "allow";
      });
      executor.exposeResource({
        type: "order",
        get: async () => [{ id: "o1" }],
        fields: () => ({}),
      });
      executor.register({ id: "pay", desc: "Pay.", forRecords: "order", many: true, run });
      const { rows } = await executor.call("pay", { records: ["o1"] });
      expect(rows.failed).toMatchObject([{ code: "PERMISSION_DENIED" }]);
      expect(run).not.toHaveBeenCalled();
    });

    test("goes on applying beside providers that have none", async () => {
      const { executor, finish, show, meet } = guarded(() => ({ deny: "Not now" }));
      show(<AgentProvider executor={executor} />);
      meet("unmounts");
      show(<AgentProvider executor={executor} />);
      expect((await finish("wipe")).error.message).toContain("Not now");
    });

    test("denies a call that was approved after the provider had gone", async () => {
      const { executor, run, meet } = guarded(() => "confirm");
      const asked = deferred();
      executor.onConfirm(asked.resolve);
      const receipt = executor.call("wipe");
      const request = await asked.promise;
      meet("unmounts");
      request.approve();
      expect((await receipt).error.code).toBe("PERMISSION_DENIED");
      expect(run).not.toHaveBeenCalled();
    });

    test("closes the executor that the provider has exchanged for another", async () => {
      const { executor, finish } = setUp();
      executor.register({ id: "wipe", desc: "Wipe.", run() {} });
      const tree = (given) => (
        <Mode>
          <AgentProvider executor={given} policy={() => "allow"} />
        </Mode>
      );
      render(tree(executor)).rerender(tree(createExecutor()));
      expect((await finish("wipe")).error.code).toBe("PERMISSION_DENIED");
    });

    test("leaves nothing closed if the provider never had one", async () => {
      const { finish, meet } = guarded(null);
      meet("unmounts");
      expect((await finish("wipe")).ok).toBe(true);
    });
  });
});
