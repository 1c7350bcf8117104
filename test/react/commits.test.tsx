// @vitest-environment jsdom
import { act, fireEvent, render, screen } from "@testing-library/react";
import {
  startTransition,
  Suspense,
  useDeferredValue,
  useEffect,
  useLayoutEffect,
  useState,
  version,
} from "react";
import { createExecutor } from "surehand";
import { AgentProvider, useAgentState, useAgentTool, useExecutor } from "surehand/react";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { SimulatedClock } from "xstate";
import { BUMP, BUMPED, Counter } from "./Counter.tsx";
import { deferred, inBothModes, nextTurn, WATCHING } from "./harness.tsx";

const atOnce = (update) => update();
const afterAwait = async (update) => {
  await Promise.resolve();
  update();
};
const schedules = [
  ["at once", atOnce],
  ["after an await", afterAwait],
  ["in a transition", (update) => startTransition(update)],
  ["in a transition after an await", (update) => afterAwait(() => startTransition(update))],
];

const UNMET = {
  ok: false,
  action: BUMP,
  error: { code: "EXPECTATION_FAILED", message: expect.stringContaining("The count is right") },
  ran: true,
};

inBothModes((mount) => {
  describe.each(schedules)("a run that updates %s", (_, how) => {
    test("is checked and compared after its commit, with no timer", async () => {
      const { executor, container } = mount(<Counter how={how} />);
      expect(await executor.call("bump")).toEqual(BUMPED);
      expect(container.textContent).toBe("1");
    });

    test("gets no success for a state that it has just ended", async () => {
      const { executor, clock, reach } = mount(<Counter how={how} check={(n) => n === 0} />);
      const receipt = executor.call("bump");
      await reach(WATCHING);
      clock.increment(2000);
      expect(await receipt).toEqual({ ...UNMET, changed: BUMPED.changed });
    });

    test("and then throws has its change in the receipt", async () => {
      const thenThrow = async (update) => {
        await how(update);
        throw new Error("Half done");
      };
      const { executor } = mount(<Counter how={thenThrow} />);
      expect(await executor.call("bump")).toEqual({
        ...UNMET,
        error: { code: "EXECUTION_FAILED", message: expect.stringContaining("Half done") },
        changed: BUMPED.changed,
      });
    });

    test("finishes in a hidden tab, where no frame or timer fires", async () => {
      vi.spyOn(document, "visibilityState", "get").mockReturnValue("hidden");
      vi.useFakeTimers({ toFake: ["setTimeout", "setInterval", "requestAnimationFrame"] });
      onTestFinished(() => vi.useRealTimers());
      const { executor } = mount(<Counter how={how} />, { clock: undefined });
      expect(await executor.call("bump")).toEqual(BUMPED);
    });

    test.each([
      ["a layout effect", useLayoutEffect],
      ["an effect", useEffect],
    ])("has what %s derives from it in the diff", async (_, useSomeEffect) => {
      function Derived() {
        const [count, setCount] = useState(0);
        const [double, setDouble] = useState(0);
        useSomeEffect(() => setDouble(count * 2), [count]);
        useAgentState("double", double);
        useAgentTool({ id: "bump", desc: "Add one.", run: () => how(() => setCount(1)) });
        return null;
      }
      const { executor } = mount(<Derived />);
      expect(await executor.call("bump")).toEqual({
        ok: true,
        action: BUMP,
        changed: { observed: true, state: [{ key: "double", from: 0, to: 2 }] },
      });
    });
  });

  // React 19.3 takes transitions' priorities from a ring of ten, so a later one can commit first.
  test("no transition in a long series is missed", async () => {
    const { executor } = mount(<Counter how={startTransition} check={() => true} />);
    for (let from = 0; from < 30; from++) {
      expect((await executor.call("bump")).changed.state).toEqual([
        { key: "count", from, to: from + 1 },
      ]);
      // Shifts the series by one, so that it starts from every place in the ring.
      if (from % 5 === 4) await executor.call("read_page");
    }
  });

  // A deferred value is shown at once by any render in a transition, whichever transition that is.
  test("a run's transition is waited for while other transitions render the provider", async () => {
    const executor = createExecutor({ clock: new SimulatedClock() });
    let renderAgain;
    function App() {
      const [, setRenders] = useState(0);
      useLayoutEffect(() => void (renderAgain = () => setRenders((n) => n + 1)), []);
      return (
        <AgentProvider executor={executor}>
          <Counter how={(update) => afterAwait(() => startTransition(update))} check={() => true} />
        </AgentProvider>
      );
    }
    render(<App />);
    for (let from = 0; from < 40; from++) {
      const receipt = executor.call("bump");
      for (let turns = 0; turns <= from % 4; turns++) await nextTurn();
      startTransition(renderAgain);
      expect((await receipt).changed.state).toEqual([{ key: "count", from, to: from + 1 }]);
    }
  });

  test.skipIf(version.startsWith("18."))("an async action is waited for", async () => {
    const reply = deferred();
    const how = (update) =>
      startTransition(async () => {
        await reply.promise;
        startTransition(update);
      });
    const { executor, reach } = mount(<Counter how={how} check={() => true} />);
    const receipt = executor.call("bump");
    await reach("awaitExpect");
    for (let turns = 0; turns < 10; turns++) await nextTurn();
    reply.resolve();
    expect(await receipt).toEqual(BUMPED);
  });

  test("what an app defers is in the diff", async () => {
    function Search() {
      const [query, setQuery] = useState("");
      useAgentState("shown", useDeferredValue(query));
      useAgentTool({ id: "search", desc: "Search.", run: () => setQuery("milk") });
      return null;
    }
    const { changed } = await mount(<Search />).executor.call("search");
    expect(changed.state).toEqual([{ key: "shown", from: "", to: "milk" }]);
  });

  test("a later commit wakes the expectation while the clock stands still", async () => {
    const reply = deferred();
    const { executor, reach } = mount(
      <Counter how={(update) => void reply.promise.then(update)} />,
    );
    const receipt = executor.call("bump");
    await reach(WATCHING);
    reply.resolve();
    expect(await receipt).toEqual(BUMPED);
  });

  test("a run that commits nothing fails at the deadline", async () => {
    const { executor, clock, reach } = mount(<Counter how={() => {}} />);
    const receipt = executor.call("bump");
    await reach(WATCHING);
    clock.increment(2000);
    expect(await receipt).toEqual({ ...UNMET, changed: { observed: false } });
  });

  test("a transition that suspends succeeds once its data arrives", async () => {
    const data = deferred();
    let isLoaded = false;
    function Page() {
      const [count, setCount] = useState(0);
      useAgentState("count", count);
      useAgentTool({
        id: "bump",
        desc: "Add one.",
        run: () => startTransition(() => setCount(1)),
        expect: { desc: "The count is right", check: () => count === 1 },
      });
      return <Suspense>{count === 1 && <Loaded />}</Suspense>;
    }
    function Loaded() {
      if (!isLoaded) throw data.promise;
      return "loaded";
    }
    const { executor, clock, reach, container } = mount(<Page />);
    const receipt = executor.call("bump");
    await reach("awaitExpect");
    clock.increment(250);
    await reach(WATCHING);
    isLoaded = true;
    data.resolve();

    expect(await receipt).toEqual(BUMPED);
    expect(container.textContent).toBe("loaded");
  });

  test("a call ends when the whole tree unmounts under it", async () => {
    const reply = deferred();
    const { executor, reach, unmount } = mount(
      <Counter how={() => reply.promise} check={() => true} />,
    );
    const receipt = executor.call("bump");
    await reach({ run: "running" });
    unmount();
    reply.resolve();
    expect(await receipt).toMatchObject({ ok: true, changed: { actions: { removed: ["bump"] } } });
  });

  test.each([
    ["a layout effect", useLayoutEffect],
    ["an effect", useEffect],
  ])("a call from %s finds an action that mounts in the same commit", async (_, useSomeEffect) => {
    const receipt = deferred();
    function Caller() {
      const executor = useExecutor();
      useSomeEffect(() => {
        receipt.resolve(executor.call("bump", {}, { callId: "on-mount" }));
      }, [executor]);
      return null;
    }
    mount([<Caller key="caller" />, <Counter key="counter" />]);
    expect(await receipt.promise).toEqual(BUMPED);
  });

  test("a call from an effect that a run provokes queues behind it", async () => {
    const second = deferred();
    function Chain() {
      const executor = useExecutor();
      const [isArmed, setArmed] = useState(false);
      useAgentTool({ id: "arm", desc: "Arm.", run: () => setArmed(true) });
      useLayoutEffect(() => {
        if (isArmed) second.resolve(executor.call("bump"));
      }, [executor, isArmed]);
      return <Counter />;
    }
    const { executor } = mount(<Chain />);
    expect((await executor.call("arm")).ok).toBe(true);
    expect(await second.promise).toEqual(BUMPED);
  });

  test("a call from an event handler sees the state that the handler set", async () => {
    const receipt = deferred();
    function Form() {
      const executor = useExecutor();
      const [name, setName] = useState("before");
      useAgentTool({ id: "read", desc: "Read.", kind: "read", run: () => name });
      function onClick() {
        setName("after");
        receipt.resolve(executor.call("read"));
      }
      return <button onClick={onClick}>Go</button>;
    }
    mount(<Form />);
    fireEvent.click(screen.getByRole("button"));
    expect((await receipt.promise).data).toBe("after");
  });

  // `act` holds transitions back until its callback ends, so these calls wait out `settle`.
  describe("inside act", () => {
    async function callInAct(how) {
      const { executor, clock, reach } = mount(<Counter how={how} />);
      return act(async () => {
        const receipt = executor.call("bump");
        await reach("awaitExpect");
        for (const wait of [250, 2000, 250]) clock.increment(wait);
        return receipt;
      });
    }

    test("a synchronous run succeeds", async () => {
      expect(await callInAct(atOnce)).toEqual(BUMPED);
    });

    test("an async run succeeds on React 19, and fails its expectation on 18", async () => {
      const held = { ...UNMET, changed: { observed: false } };
      expect(await callInAct(afterAwait)).toEqual(version.startsWith("18.") ? held : BUMPED);
    });

    test("a transition is held back, and is no success", async () => {
      const receipt = await callInAct((update) => startTransition(update));
      expect(receipt).toEqual({ ...UNMET, changed: { observed: false } });
    });
  });
});
