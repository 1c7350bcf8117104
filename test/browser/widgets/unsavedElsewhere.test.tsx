import { useState } from "react";
import { useFormTool, usePages } from "surehand/react";
import { describe, expect, test } from "vitest";
import { userEvent } from "vitest/browser";
import { byId, Tool } from "../../dom/tools.tsx";
import { mountLive } from "./mountLive.tsx";
import { answering, type } from "./person.ts";

const PAGES = ["/a", "/b"].map((path) => ({ path, desc: path }));

function App({ children }) {
  const [current, open] = useState("/a");
  usePages({ current, open, pages: PAGES });
  return current === "/a" && children;
}

function mount(ui) {
  const executor = mountLive(<App>{ui}</App>, { timeouts: { expect: 200 } });
  return { executor, asked: answering(executor).asked };
}

describe("leaving a page with typing that is in no form", () => {
  const field = <textarea id="note" />;
  const button = <button type="button">Save</button>;

  test.each([
    ["asks if a button would save it", "div", button, 1],
    ["does not ask if nothing would", "div", null, 0],
    ["does not ask about a side panel, which stays", "aside", button, 0],
  ])("%s", async (_, Box, after, times) => {
    const { executor, asked } = mount(
      <Box>
        {field}
        {after}
      </Box>,
    );
    await type("note", "Ring twice");
    const { ok } = await executor.call("open_page", { path: "/b" });
    expect([asked.length, ok]).toEqual([times, times === 0]);
  });
});

describe("what the person has searched for is no work to lose", () => {
  function Search({ input, button }) {
    const ref = useFormTool({ id: "find", desc: "Find orders." });
    return (
      <form ref={ref} onSubmit={(event) => event.preventDefault()}>
        <input id="text" name="text" {...input} />
        <input name="open" type="checkbox" />
        <button>{button}</button>
      </form>
    );
  }

  describe.each([
    ["its field", { input: { placeholder: "Search orders" }, button: "Go" }],
    ["its button", { button: "Search" }],
  ])("in a form that is known by %s", (_, props) => {
    test.each([
      ["find", { text: "Bo" }],
      ["find", { open: true }],
      ["open_page", { path: "/b" }],
    ])("for %s with %j", async (action, args) => {
      const { executor, asked } = mount(<Search {...props} />);
      await type("text", "Ada{Enter}");
      expect([(await executor.call(action, args)).error, asked]).toEqual([undefined, []]);
    });
  });

  test.each(["Type to search", "Find a customer"])("in a field that says %j", async (text) => {
    const { executor, asked } = mount(<Tool as="input" id="text" placeholder={text} />);
    await type("text", "Ada");
    await executor.call("text", { text: "Bo" });
    expect([asked, byId("text").value]).toEqual([[], "Bo"]);
  });

  test("but a form that saves is not one because a field of it searches", async () => {
    const props = { input: { placeholder: "Search for an address" }, button: "Save" };
    const { executor, asked } = mount(<Search {...props} />);
    await type("text", "Ada");
    await executor.call("find", { text: "Bo" });
    expect(asked).toHaveLength(1);
  });
});

test("a mark that the person types while a call is still setting that field is not submitted", async () => {
  const sent = [];
  function Form() {
    const ref = useFormTool({ id: "edit", desc: "Edit." });
    function submit(event) {
      event.preventDefault();
      sent.push(byId("title").value);
    }
    // The call waits for the timer of its edit, which gives the person time to type.
    const debounce = ({ nativeEvent }) => nativeEvent.isTrusted || setTimeout(() => {}, 2_000);
    return (
      <form ref={ref} onSubmit={submit}>
        <input id="title" name="title" onChange={debounce} />
        <button>Save</button>
      </form>
    );
  }
  const receipt = mountLive(<Form />).call("edit", { title: "Bo" });
  await expect.poll(() => byId("title").value).toBe("Bo");
  byId("title").focus();
  await userEvent.keyboard("{End}!");
  expect((await receipt).error?.message).toContain("The form was not submitted.");
  expect([sent, byId("title").value]).toEqual([[], "Bo!"]);
});
