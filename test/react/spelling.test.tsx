// @vitest-environment jsdom
import { renderToString } from "react-dom/server";
import { Assistant, useAssistant, useChatTools } from "surehand/assistant";
import {
  useAgentTool,
  useElementTool,
  useFlow,
  useFormTool,
  usePages,
  useRecords,
  useResource,
  useScope,
} from "surehand/react";
import { expect, test, vi } from "vitest";
import { inBothModes, nextTurn } from "./harness.tsx";

const base = { id: "act", desc: "Act." };
const Tool = (props) => (useAgentTool({ ...base, run() {}, ...props }), null);
const Flow = (props) => (useFlow({ ...base, steps: [{ action: "other" }], ...props }), null);
const Button = (props) => <button ref={useElementTool({ ...base, ...props })}>Act</button>;
const List = (props) => (useRecords([{ id: 1 }], { fields: () => ({}), ...props }), null);
const Form = (props) => <form ref={useFormTool({ ...base, ...props })} />;
const Section = (props) => <section ref={useScope({ id: "cart", label: "Cart", ...props })} />;
const Resource = (props) => (useResource({ type: "order", get() {}, fields() {}, ...props }), null);
const home = { path: "/", desc: "Home" };
const Pages = (props) => (usePages({ current: "/", open() {}, pages: [home], ...props }), null);

test.each([
  ['"maxStep". Did you mean "maxSteps"?', () => useChatTools({ maxStep: 3 })],
  ['"body". Use one of api, headers,', () => useAssistant({ api: "/chat", body: {} })],
])("the assistant throws for the option %s", (message, Chat) => {
  expect(() => renderToString(<Chat />)).toThrow(`Unknown option ${message}`);
});

inBothModes((mount) => {
  test.each([Tool, Flow, Button, Form])(
    "an action is not declared with a key that resembles none of ours (%#)",
    async (Declares) => {
      const { executor, errors } = mount(<Declares requireApproval />);
      expect(await executor.call("act")).toMatchObject({ error: { code: "ACTION_NOT_FOUND" } });
      expect(errors).toEqual([
        expect.stringMatching(/"requireApproval" is unknown\. Write `confirm/),
      ]);
    },
  );

  test.each([
    ["an element tool takes no `forRecords`", <Button key="" forRecords />],
    ["an element tool takes no `steps`", <Button key="" steps={[{ action: "other" }]} />],
    ["an element tool takes no `omit`", <Button key="" omit={["pin"]} />],
    ["a form tool takes no `run`", <Form key="" run={() => {}} />],
    ["a form tool takes no `target`", <Form key="" target="input" />],
    ["an action without an element takes no `submit`", <Tool key="" submit={false} />],
  ])("%s", (message, ui) => {
    const { errors, ids } = mount(ui);
    expect(ids()).toEqual([]);
    expect(errors).toEqual([expect.stringContaining(message)]);
  });

  test("a key that appears under an open prompt keeps the call from running", async () => {
    const run = vi.fn();
    const { executor, rerender } = mount(<Tool run={run} confirm="always" />);
    const asked = new Promise((resolve) => executor.onConfirm(resolve));
    const receipt = executor.call("act");
    const request = await asked;
    rerender(<Tool run={run} confirm="always" requireAdmin />);
    request.approve();
    expect(await receipt).toMatchObject({ ok: false, ran: false });
    expect(run).not.toHaveBeenCalled();
  });

  test("a scope is left out while it has an unknown key", () => {
    const { executor, errors, rerender } = mount(<Section />);
    rerender(<Section readOnly />);
    expect(executor.describe().scopes).toEqual([]);
    expect(errors).toEqual([
      'The scope "cart" was refused: the key "readOnly" is unknown. Use one of id, label.',
    ]);
    rerender(<Section />);
    expect(executor.describe().scopes).toHaveLength(1);
  });

  test("a resource with an unknown key is reported", () => {
    expect(mount(<Resource cache />).errors).toEqual([
      expect.stringContaining('The resource "order" was refused: the key "cache" is unknown'),
    ]);
  });

  test.each([
    [{ confirm: "always" }, 'the key "confirm" is unknown'],
    [{ pages: [home, { ...home, role: "admin" }] }, 'the key "role" in `pages[1]` is unknown'],
  ])("open_page is unavailable with %j", (props, message) => {
    const { executor, errors } = mount(<Pages {...props} />);
    expect(errors).toEqual([expect.stringContaining(message)]);
    expect(executor.describe().actions).toMatchObject([{ id: "open_page", available: false }]);
  });

  test.each([
    ["confrim", "confirm", Tool],
    ["expcet", "expect", Flow],
    ["knd", "kind", Button],
    ["rnu", "run", Button],
    ["actoin", "action", Button],
    ["traget", "target", Button],
    ["fidelty", "fidelity", Button],
    ["sumbit", "submit", Form],
  ])("a hook withdraws its action while it has the key %s", (key, meant, Declares) => {
    const { errors, ids, rerender } = mount(<Declares />);
    rerender(<Declares {...{ [key]: "always" }} />);
    expect(ids()).toEqual([]);
    expect(errors).toEqual([
      `Action "act" was refused: the key "${key}" is unknown. Did you mean "${meant}"?`,
    ]);
    rerender(<Declares />);
    expect(ids()).toEqual(["act"]);
  });

  test.each([
    ["polcy", 'Did you mean "policy"?'],
    ["authorize", "Use one of executor, policy, children."],
  ])("the provider denies calls while it has the prop %s", async (key, advice) => {
    const { executor, errors, rerender } = mount(<Tool />);
    rerender(<Tool />, { [key]: () => "allow" });
    rerender(<Tool />, { [key]: () => "allow" });
    await nextTurn();
    expect(await executor.call("act")).toMatchObject({ error: { code: "PERMISSION_DENIED" } });
    expect(errors).toEqual([
      `<AgentProvider> denies every call: the key "${key}" is unknown. ${advice}`,
    ]);
    rerender(<Tool />);
    expect(await executor.call("act")).toMatchObject({ ok: true });
  });

  test("the data attributes that a build plugin adds to components are accepted", async () => {
    const { executor, errors, rerender } = mount(null);
    rerender(<Assistant api="/chat" data-source="App.tsx" />, { "data-source": "App.tsx" });
    expect(await executor.call("read_page")).toMatchObject({ ok: true });
    expect(errors).toEqual([]);
  });

  test("records with a misspelt option are left out, and onError is told why", () => {
    const { executor, errors, rerender } = mount(<List veiw={1} />);
    expect(executor.describe().records).toEqual([]);
    expect(errors).toEqual([expect.stringContaining('"veiw" is unknown. Did you mean "view"?')]);
    rerender(<List view={1} />);
    expect(executor.describe().records).toHaveLength(1);
    rerender(<List veiw={1} />);
    expect(executor.describe().records).toEqual([]);
  });
});
