// @vitest-environment jsdom
import { render } from "@testing-library/react";
import { expect, test } from "vitest";
import { fieldOf, fieldsIn } from "../../src/dom/drivers/fields.ts";
import { setField } from "../../src/dom/drivers/setField.ts";

const run = {
  author: { lineage: [], onSubmit() {} },
  ui: undefined,
  signal: new AbortController().signal,
};

test("each control in a form is one field, which can be read and set", async () => {
  const { container } = render(
    <form>
      <input name="title" defaultValue="Tea" />
      <input name="count" type="number" />
      <input name="due" type="date" />
      <input name="paid" type="checkbox" />
      <input name="size" type="radio" value="s" defaultChecked />
      <input name="size" type="radio" value="l" />
      <select name="tags" multiple>
        <option>a</option>
        <option>b</option>
      </select>
      <input aria-hidden tabIndex={-1} />
      <button>Save</button>
    </form>,
  );
  const fields = fieldsIn(container);
  expect(fields.map((field) => [field.kind, field.read()])).toEqual([
    ["text", "Tea"],
    ["number", ""],
    ["date", ""],
    ["check", false],
    ["select", "s"],
    ["multiSelect", []],
  ]);
  const values = ["Milk", "2", "2025-03-15", true, "l", ["a", "b"]];
  for (const [index, field] of fields.entries()) await setField(field, values[index], run);
  expect(new URLSearchParams([...new FormData(container.firstChild)]).toString()).toBe(
    "title=Milk&count=2&due=2025-03-15&paid=on&size=l&tags=a&tags=b",
  );
});

test("a refused value is an error that says what the control shows", async () => {
  const { container } = render(<input aria-label="Title" value="Tea" onChange={() => {}} />);
  await expect(setField(fieldOf(container.firstChild), "Milk", run)).rejects.toThrow(
    'input "Title" did not accept the value. It still shows "Tea"',
  );
});
