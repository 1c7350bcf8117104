// @vitest-environment jsdom
import { screen } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { inBothModes } from "./harness.tsx";
import { fill, findPrompt, PAY, PayPage, press, queryPrompt } from "./prompting.tsx";

inBothModes((mount) => {
  test("an edited amount is what policy sees, run gets and the receipt shows", async () => {
    const policy = vi.fn(() => "confirm");
    const { executor } = mount(<PayPage kind="read" />, { policy });
    const receipt = executor.call("pay", { amount: 100 });
    await fill("amount", "10");
    await press("Approve");

    expect(await receipt).toEqual({
      ok: true,
      action: PAY,
      args: { amount: 10 },
      data: { amount: 10 },
      changed: { observed: false },
    });
    expect(policy.mock.calls.map(([{ args }]) => args.amount)).toEqual([100, 10]);
  });

  test.each([
    ["text that looks like a number", z.string(), "a", "007", "007"],
    ["long text", z.string(), "one\ntwo", "three\nfour", "three\nfour"],
    ["text, to nothing", z.string(), "a", "", ""],
    ["a number", z.number(), 1, "-2.5", -2.5],
    ["an optional number, to nothing", z.number().optional(), 1, "", undefined],
    ["optional text that was left out", z.string().optional(), undefined, "b", "b"],
    ["a default", z.number().default(5), undefined, "6", 6],
    ["a null", z.string().nullable(), null, "b", "b"],
    ["a list", z.array(z.number()), [1], "[2, 3]", [2, 3]],
    ["an object", z.object({ a: z.number() }), { a: 1 }, '{"a":2}', { a: 2 }],
  ])("%s can be edited", async (_, value, sent, typed, expected) => {
    const { executor } = mount(<PayPage params={z.object({ value })} />);
    const receipt = executor.call("pay", { value: sent });
    await fill("value", typed);
    await press("Approve");
    expect((await receipt).data).toEqual({ value: expected });
  });

  test.each([
    ["an enum", z.enum(["low", "high"]), "low", "high", "high"],
    ["a boolean", z.boolean(), true, "false", false],
    ["an optional enum", z.enum(["low"]).optional(), "low", "—", undefined],
    ["a nullable enum", z.enum(["low"]).nullable(), "low", "null", null],
    ["an enum that is null", z.enum(["low"]).nullable(), null, "low", "low"],
  ])("%s is chosen from a list", async (_, value, sent, name, expected) => {
    const { executor } = mount(<PayPage params={z.object({ value })} />);
    const receipt = executor.call("pay", { value: sent });
    const list = await screen.findByLabelText("value");
    await userEvent.selectOptions(list, screen.getByRole("option", { name }));
    await press("Approve");
    expect((await receipt).data).toEqual({ value: expected });
  });

  test("an edit keeps the row and the untouched arguments, and adds none", async () => {
    const params = z.object({ amount: z.number(), to: z.string(), memo: z.string().optional() });
    const { executor } = mount(<PayPage record="b1" params={params} />);
    const receipt = executor.call("pay", { record: "b1", amount: 1, to: " a\r\nb " });
    await fill("amount", "2");
    await press("Approve");
    expect((await receipt).data).toEqual({ record: "b1", amount: 2, to: " a\r\nb " });
  });

  test("an edit that is undone is no edit", async () => {
    const params = z.object({ amount: z.number(), memo: z.string().optional() });
    const { executor } = mount(<PayPage params={params} />);
    const receipt = executor.call("pay", { amount: 1 });
    await fill("amount", "1");
    await fill("memo", "x");
    await fill("memo", "");
    await press("Approve");
    expect(await receipt).toMatchObject({ ok: true, data: { amount: 1 } });
    expect(await receipt).not.toHaveProperty("args");
  });

  test.each(["-5", "ten", ""])("the invalid edit %j keeps the prompt open", async (typed) => {
    const run = vi.fn(({ amount }) => amount);
    const { executor } = mount(<PayPage run={run} />);
    const receipt = executor.call("pay", { amount: 100 });
    await fill("amount", typed);
    await press("Approve");

    expect(await screen.findByText(/amount/, { selector: "[role=alert]" })).toBeTruthy();
    expect(screen.getByLabelText("amount").value).toBe(typed);
    expect(run).not.toHaveBeenCalled();

    await fill("amount", "7");
    await press("Approve");
    expect((await receipt).data).toBe(7);
    expect(queryPrompt()).toBeNull();
  });

  test("a sensitive argument is hidden, can be edited, and is masked in the receipt", async () => {
    const run = vi.fn();
    const params = z.object({ pin: z.string() });
    const { executor } = mount(<PayPage params={params} sensitive={["pin"]} run={run} />);
    const receipt = executor.call("pay", { pin: "old-secret" });
    expect((await findPrompt()).textContent).not.toContain("old-secret");
    expect(screen.getByLabelText("pin").type).toBe("password");

    await fill("pin", "new-secret");
    await press("Approve");

    expect(await receipt).toHaveProperty("args.pin");
    expect(JSON.stringify(await receipt)).not.toContain("-secret");
    expect(run.mock.calls.map(([args]) => args)).toEqual([{ pin: "new-secret" }]);
  });
});
