import { expect, test } from "vitest";
import { startProvider } from "../support/provider.ts";

const call = (args = "{}") => ({
  role: "assistant",
  tool_calls: [{ id: "a", function: { name: "add_task", arguments: args } }],
});
const result = { role: "tool", tool_call_id: "a", content: "{}" };

// The other tests rely on these refusals to show that a history is valid.
test.each([
  ["No result for a.", [call()]],
  ["No result for a.", [call(), { role: "user", content: "Hi" }, result]],
  ["The result for a answers no open call.", [call(), result, result]],
  ["The arguments of a are no object.", [call('"text"'), result]],
  ["The arguments of a are no object.", [call('{"text":'), result]],
])("the loopback provider refuses a history with: %s", async (message, messages) => {
  const { baseURL } = await startProvider(["Hi"]);
  const body = JSON.stringify({ messages });
  const response = await fetch(`${baseURL}/chat/completions`, { method: "POST", body });
  expect([response.status, await response.json()]).toEqual([400, { error: { message } }]);
});
