import { describe, expect, test } from "vitest";
import { messageOf, user } from "../gateway/harness.ts";
import { setUp } from "./harness.ts";
import { dialects } from "./mockProvider.ts";

describe.each(dialects)("$name", (dialect) => {
  test("thinking, text and a call reach the page, and are accepted when sent back", async () => {
    const calls = [{ name: "add_task", args: { text: "Milk" } }];
    const { ask, provider } = setUp(dialect, [{ thinking: "Hm.", text: "On it.", calls }, "Done."]);
    const reply = await messageOf(await ask());
    // Version 7's Anthropic adapter adds a `custom` part, which reports usage.
    expect(reply.parts.filter(({ type }) => type !== "custom")).toMatchObject([
      { type: "step-start" },
      { type: "reasoning", text: "Hm." },
      { type: "text", text: "On it." },
      { toolName: "add_task", state: "input-available", input: { text: "Milk" } },
    ]);

    expect((await ask([user("Hi"), reply])).at(-1)).toEqual({
      type: "finish",
      finishReason: "stop",
    });
    const { system, tools, items } = provider.requests[1];
    expect(system).toContain("You operate the web page");
    expect(tools).toMatchObject([{ name: "add_task", schema: { type: "object" } }]);
    expect(items.map(({ kind }) => kind)).toEqual(["text", "thinking", "text", "call", "result"]);
  });
});
