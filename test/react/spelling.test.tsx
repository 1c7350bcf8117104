// @vitest-environment jsdom
import { useAgentTool, useElementTool, useFlow, useRecords } from "surehand/react";
import { expect, test } from "vitest";
import { inBothModes, nextTurn } from "./harness.tsx";

const base = { id: "act", desc: "Act." };
const Tool = (props) => (useAgentTool({ ...base, run() {}, ...props }), null);
const Flow = (props) => (useFlow({ ...base, steps: [{ action: "other" }], ...props }), null);
const Button = (props) => <button ref={useElementTool({ ...base, ...props })}>Act</button>;
const List = (props) => (useRecords([{ id: 1 }], { fields: () => ({}), ...props }), null);

inBothModes((mount) => {
  test.each(["needsApproval", "requiresConfirmation"])(
    "the key %s is accepted, and reported unless the action asks anyway",
    async (key) => {
      const { errors, ids, rerender } = mount(<Tool {...{ [key]: true }} confirm="once" />);
      await nextTurn();
      expect(errors).toEqual([]);
      rerender(<Tool {...{ [key]: true }} />);
      await nextTurn();
      expect(ids()).toEqual(["act"]);
      expect(errors).toEqual([
        `Action "act" runs without asking, because the key "${key}" is unknown. Did you mean \`confirm: "always"\`?`,
      ]);
    },
  );

  test.each([
    ["confrim", "confirm", Tool],
    ["expcet", "expect", Flow],
    ["knd", "kind", Button],
    ["rnu", "run", Button],
    ["actoin", "action", Button],
    ["traget", "target", Button],
    ["fidelty", "fidelity", Button],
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
    ["polcy", "policy"],
    ["Policy", "policy"],
    ["childern", "children"],
  ])("the provider reports the prop %s once, and accepts an unrelated one", async (key, meant) => {
    const { errors, rerender } = mount(null);
    rerender(null, { theme: "dark" });
    rerender(null, { [key]: () => "allow" });
    rerender(null, { [key]: () => "allow" });
    await nextTurn();
    expect(errors).toEqual([
      `<AgentProvider> ignores a prop: the key "${key}" is unknown. Did you mean "${meant}"?`,
    ]);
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
