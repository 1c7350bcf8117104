import { Popover } from "radix-ui";
import { useAgentTool, useElementTool } from "surehand/react";
import { expect, onTestFinished, test, vi } from "vitest";
import { byId, listed, Tool } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";
import { row, succeeded, unavailable } from "../../support/receipts.ts";
import { FULL, MODALS, RadixModal } from "./modals.tsx";

const SR_ONLY = { position: "absolute", width: 1, height: 1, margin: -1, clipPath: "inset(50%)" };
const gap = <div style={{ height: 3000 }} />;

function FunctionTool() {
  useAgentTool({ id: "plain", desc: "plain", kind: "read", run() {} });
  return null;
}

type Case = [cause: string, surround: ((button) => unknown) | null, props?: object];
const LISTED: Case[] = [
  ["is hidden", null, { hidden: true }],
  ["is hidden", null, { style: { visibility: "hidden" } }],
  [
    'is hidden by div#box "Box"',
    (it) => (
      <div id="box" aria-label="Box" hidden>
        {it}
      </div>
    ),
  ],
  [
    'is hidden by details "Box"',
    (it) => (
      <details aria-label="Box">
        <summary>More</summary>
        {it}
      </details>
    ),
  ],
  ["is disabled", null, { disabled: true }],
  ["is disabled", null, { "aria-disabled": true }],
  [
    'is disabled by fieldset "Box"',
    (it) => (
      <fieldset disabled>
        <legend>Box</legend>
        {it}
      </fieldset>
    ),
  ],
  [
    'is disabled by div "Box"',
    (it) => (
      <div aria-disabled aria-label="Box">
        {it}
      </div>
    ),
  ],
  ["is inert", null, { inert: true }],
  [
    'is inert, inside div "Box"',
    (it) => (
      <div inert aria-label="Box">
        {it}
      </div>
    ),
  ],
  ...MODALS.map(([, Modal, tag]) => [
    `is behind the modal ${tag}#modal "Settings"`,
    (it) => (
      <>
        {it}
        <Modal />
      </>
    ),
  ]),
];
const FOUND_BY_A_CALL: Case[] = [
  [
    'is covered by div#banner "Cookies"',
    (it) => (
      <>
        {it}
        <div id="banner" style={FULL}>
          Cookies
        </div>
      </>
    ),
  ],
  [
    'is covered by div "Cookies"',
    (it) => (
      <>
        {it}
        <div style={FULL}>Cookies</div>
        <div data-surehand-ui style={FULL} />
      </>
    ),
  ],
  [
    'is clipped by div "Box"',
    (it) => (
      <div aria-label="Box" style={{ height: 0, overflow: "clip" }}>
        {it}
      </div>
    ),
  ],
  [
    'is clipped by div "Box"',
    (it) => (
      <div aria-label="Box" style={{ height: 0, overflow: "hidden" }}>
        {it}
      </div>
    ),
  ],
  [
    "is off screen, and scrolling does not bring it into view",
    null,
    { style: { position: "fixed", top: -99 } },
  ],
  ["takes no pointer events", null, { style: { pointerEvents: "none" } }],
  ["is hidden: it has no size", null, { style: { scale: 0 } }],
];

inBothModes((mount) => {
  test.each([...LISTED, ...FOUND_BY_A_CALL])(
    "a control that %s is refused, with or without a run, and a function tool is not (%#)",
    async (cause, surround, props) => {
      for (const hasRun of [false, true]) {
        const reached = vi.fn();
        const it = (
          <>
            <Tool
              id="save"
              tool={hasRun ? { run: reached } : {}}
              onPointerOver={({ isTrusted }) => isTrusted || reached()}
              {...props}
            >
              Save
            </Tool>
            <FunctionTool />
          </>
        );
        const { executor, unmount } = mount(surround?.(it) ?? it);
        const reason = `button#save "Save" ${cause}`;
        const isListed = LISTED.some(([known]) => known === cause);
        expect(listed(executor, "save").reason).toBe(isListed ? reason : undefined);
        expect(await executor.call("save")).toEqual(unavailable("save", reason));
        expect(reached).not.toHaveBeenCalled();
        expect(await executor.call("plain")).toEqual(succeeded("plain"));
        unmount();
      }
    },
  );

  test("a detached control is refused", async () => {
    function Unattached() {
      useElementTool({ id: "none", desc: "none" });
      return null;
    }
    const { executor } = mount(
      <>
        <Unattached />
        <p>
          <Tool id="save">Save</Tool>
        </p>
      </>,
    );
    byId("save").remove();
    expect(await executor.call("save")).toEqual(
      unavailable("save", 'button#save "Save" is detached from the page'),
    );
    expect(await executor.call("none")).toEqual(
      unavailable("none", "Its element is detached: the ref is on nothing that is rendered"),
    );
  });

  test("a read-only field takes a click but no text", async () => {
    const { executor } = mount(
      <>
        <Tool id="fill" as="input" readOnly placeholder="Date" />
        <Tool id="open" as="input" readOnly tool={{ action: "click" }} />
      </>,
    );
    expect(await executor.call("fill", { text: "a" })).toEqual(
      unavailable("fill", 'input#fill "Date" is read-only'),
    );
    expect(await executor.call("open")).toEqual(succeeded("open"));
  });

  test("a form whose submit button is disabled is refused", async () => {
    const { executor } = mount(
      <Tool id="form" as="form">
        <input type="submit" value="Send" disabled />
      </Tool>,
    );
    expect(await executor.call("form")).toEqual(
      unavailable("form", 'input "Send", which submits the form, is disabled'),
    );
  });

  test.each([
    [
      "far down a page that scrolls smoothly",
      (it) => (
        <>
          <style>{"html { scroll-behavior: smooth }"}</style>
          {gap}
          {it}
        </>
      ),
    ],
    [
      "far down a scrolling box",
      (it) => (
        <div style={{ height: 99, overflow: "auto", scrollBehavior: "smooth" }}>
          {gap}
          {it}
        </div>
      ),
    ],
    [
      "under a sticky header",
      (it) => (
        <>
          <header style={{ position: "sticky", top: 0, height: 99 }} />
          {gap}
          {it}
          {gap}
        </>
      ),
      () => byId("save").scrollIntoView(),
    ],
    [
      "under a chat that is marked as ours",
      (it) => (
        <>
          {it}
          <div data-surehand-ui>
            <p style={FULL} />
          </div>
        </>
      ),
    ],
    [
      "half covered",
      (it) => (
        <>
          {it}
          <div style={{ ...FULL, right: "auto", width: 35 }} />
        </>
      ),
    ],
  ])("a control %s is reached", async (_, surround, prepare) => {
    onTestFinished(() => scrollTo({ top: 0, behavior: "instant" }));
    const onClick = vi.fn();
    const { executor } = mount(
      surround(
        <Tool id="save" onClick={onClick}>
          Save all
        </Tool>,
      ),
    );
    prepare?.();
    expect(await executor.call("save")).toEqual(succeeded("save"));
    expect(onClick).toHaveBeenCalledOnce();
    const { top, bottom } = byId("save").getBoundingClientRect();
    expect([top >= 0, bottom <= innerHeight + 1]).toEqual([true, true]);
  });

  test.each([
    ["shrunk", SR_ONLY],
    ["transparent", { position: "absolute", opacity: 0, zIndex: -1 }],
    ["transparent to the pointer", { position: "absolute", opacity: 0, pointerEvents: "none" }],
    ["moved off screen", { position: "absolute", left: -9999 }],
  ])("a checkbox that is %s is judged by its label", async (_, style) => {
    const page = (cover) => (
      <>
        <label htmlFor="agree">
          <Tool id="agree" as="input" type="checkbox" style={style} />I agree
        </label>
        {cover}
      </>
    );
    const { executor, rerender } = mount(page());
    expect(await executor.call("agree")).toEqual(succeeded("agree"));
    rerender(page(<div style={FULL}>Cookies</div>));
    expect(await executor.call("agree")).toEqual(
      unavailable("agree", 'input#agree "I agree" is covered by div "Cookies"'),
    );
    expect(byId("agree").checked).toBe(true);
  });

  test.each(MODALS)("a control inside %s works", async (_, Modal) => {
    const onClick = vi.fn();
    const { executor } = mount(
      <Modal>
        <Tool id="save" onClick={onClick}>
          Save
        </Tool>
      </Modal>,
    );
    expect(await executor.call("save")).toEqual(succeeded("save"));
    expect(onClick).toHaveBeenCalledOnce();
  });

  test("a popover that opened from a modal is above it, and a second modal is above both", async () => {
    const page = (second) => (
      <RadixModal>
        <Popover.Root>
          <Tool id="more" as={Popover.Trigger}>
            More
          </Tool>
          <Popover.Portal>
            <Popover.Content>
              <Tool id="pick">Pick</Tool>
            </Popover.Content>
          </Popover.Portal>
        </Popover.Root>
        {second}
      </RadixModal>
    );
    const { executor, rerender } = mount(page());
    await executor.call("more");
    expect(await executor.call("pick")).toEqual(succeeded("pick"));
    expect(listed(executor, "more").available).toBe(true);
    rerender(
      page(
        <RadixModal>
          <Tool id="sure">Sure</Tool>
        </RadixModal>,
      ),
    );
    expect(await executor.call("sure")).toEqual(succeeded("sure"));
    expect(await executor.call("more")).toEqual(
      unavailable("more", 'button#more "More" is behind the modal div#modal "Settings"'),
    );
  });

  test("1,000 rows are one tool, listed with no hit test and judged by the called row", async () => {
    onTestFinished(() => scrollTo(0, 0));
    const clicked = [];
    const rows = (length) =>
      Array.from({ length }, (_, at) => (
        <p key={at}>
          <Tool
            id="remove"
            tool={{ record: `r${at}` }}
            disabled={at < 999}
            onClick={() => clicked.push(at)}
          >
            Row {at}
          </Tool>
        </p>
      ));
    const { executor, rerender } = mount(rows(1));
    const names = () => executor.tools().map(({ name }) => name);
    expect(names()).toEqual(["remove", "read_page"]);
    rerender(rows(1000));

    const hitTests = ["elementFromPoint", "elementsFromPoint"].map((name) =>
      vi.spyOn(document, name),
    );
    onTestFinished(() => hitTests.forEach((spy) => spy.mockRestore()));
    expect(names()).toEqual(["remove", "read_page"]);
    expect(listed(executor, "remove")).toMatchObject({ available: true, template: { rows: 1000 } });
    expect(hitTests.flatMap((spy) => spy.mock.calls)).toEqual([]);

    expect(await executor.call("remove", { record: "r7" })).toEqual(
      unavailable(row("remove", "r7"), 'button#remove "Row 7" is disabled'),
    );
    expect(await executor.call("remove", { record: "r999" })).toEqual(
      succeeded(row("remove", "r999")),
    );
    expect(clicked).toEqual([999]);
    expect(hitTests[1]).toHaveBeenCalled();
  });
});
