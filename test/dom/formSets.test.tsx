// @vitest-environment jsdom
import { act, render } from "@testing-library/react";
import { useState } from "react";
import { AgentProvider, useFormTool, useRecords } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { expect, test } from "vitest";

function Contact() {
  const [contact, setContact] = useState({ id: "1", kind: "person" });
  useRecords([contact], { fields: ({ kind }) => ({ kind }) });
  const ref = useFormTool({
    id: "edit",
    desc: "Edit.",
    record: "1",
    sets: ({ kind }) => ({ kind }),
  });
  function save(event) {
    event.preventDefault();
    setContact({ id: "1", kind: new FormData(event.target).get("kind") });
  }
  return (
    <form ref={ref} onSubmit={save}>
      <select name="kind">
        <option value="person">A person</option>
        <option value="company">A company</option>
      </select>
      <button>Save</button>
    </form>
  );
}

test("a form's sets gets the value of an option that was given by its text", async () => {
  const agent = createTestAgent({ act });
  render(
    <AgentProvider executor={agent.executor}>
      <Contact />
    </AgentProvider>,
  );
  expect(await agent.call("edit", { record: "1", kind: "A company" })).toMatchObject({
    ok: true,
    changed: { records: { updated: [{ values: { kind: ["person", "company"] } }] } },
  });
});
