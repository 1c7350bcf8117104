import { Devtools } from "surehand/devtools";
import { expect, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import { byId, listed, Scope, Tool } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";
import { MODALS } from "./modals.tsx";

const scopes = (
  <>
    <Scope name="list">
      <Tool id="add">Add</Tool>
      <Scope name="search">
        <Tool id="find" as="input" />
      </Scope>
    </Scope>
    <Tool id="help">Help</Tool>
    <input id="chat" data-surehand-ui />
  </>
);

const activeIn = (executor) =>
  executor
    .describe()
    .scopes.filter(({ active }) => active)
    .map(({ id }) => id);

inBothModes((mount) => {
  test("an action is in its innermost scope, until that unmounts", () => {
    const { executor, rerender } = mount(scopes);
    expect(["add", "find", "help"].map((id) => listed(executor, id).scope)).toEqual([
      "list",
      "search",
      undefined,
    ]);
    rerender(<Scope name="other" />);
    expect(executor.describe().scopes).toEqual([
      { id: "other", label: "The other", active: false },
    ]);
  });

  test("the scope with the focus is active, in describe() and read_page", async () => {
    const { executor } = mount(scopes);
    const seen = [activeIn(executor)];
    for (const id of ["add", "help", "find"]) {
      await userEvent.click(byId(id));
      seen.push(activeIn(executor));
    }
    expect(seen).toEqual([[], ["list"], [], ["search"]]);
    expect((await executor.call("read_page")).data.scopes).toEqual([
      { id: "search", label: "The search", active: true },
      { id: "list", label: "The list", active: false },
    ]);
  });

  test("it stays active while the person is in a chat or in our panel", async () => {
    const { executor } = mount(
      <>
        {scopes}
        <Devtools />
      </>,
    );
    await userEvent.click(byId("find"));
    await userEvent.click(byId("chat"));
    expect(activeIn(executor)).toEqual(["search"]);
    await page.getByRole("button", { name: "Surehand devtools" }).click();
    expect(activeIn(executor)).toEqual(["search"]);
    // Text takes no focus, so a click on it leaves the focus nowhere.
    await page.getByRole("heading", { name: "Surehand devtools" }).click();
    expect(activeIn(executor)).toEqual(["search"]);
  });

  test("a scope that took the focus as it mounted stays active too", async () => {
    const { executor } = mount(
      <>
        <Scope name="search">
          {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- it is what is tested */}
          <input autoFocus />
        </Scope>
        <input id="chat" data-surehand-ui />
      </>,
    );
    byId("chat").focus();
    expect(activeIn(executor)).toEqual(["search"]);
  });

  test.each(MODALS)("the scope of %s is active, wherever the focus was", async (_, Modal) => {
    const { executor, rerender } = mount(<>{scopes}</>);
    await userEvent.click(byId("add"));
    rerender(
      <>
        {scopes}
        <Scope as={Modal} name="settings" />
      </>,
    );
    expect(activeIn(executor)).toEqual(["settings"]);
    rerender(
      <>
        {scopes}
        <Modal />
      </>,
    );
    expect(activeIn(executor)).toEqual([]);
  });
});
