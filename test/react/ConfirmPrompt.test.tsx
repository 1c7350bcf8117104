// @vitest-environment jsdom
import { fireEvent, screen, waitFor } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { confirmLabels, useRecords } from "surehand/react";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { inBothModes, refusal, WATCHING } from "./harness.tsx";
import { fill, findPrompt, PAY, Pay, PayPage, press, queryPrompt } from "./prompting.tsx";

const ARGS = { amount: 100 };
const never = () => new Promise(() => {});
const promptCloses = () => waitFor(() => expect(queryPrompt()).toBeNull());

function Bill({ name = "Rent", due = "May" }) {
  useRecords([{ id: "b1" }], { label: () => name, fields: () => ({ due }) });
  return null;
}

inBothModes((mount) => {
  test("it shows the summary, the record and the arguments", async () => {
    const { executor } = mount(
      <PayPage record="b1" summary={({ amount }) => `Pay $${amount}`}>
        <Bill />
      </PayPage>,
    );
    void executor.call("pay", { record: "b1", ...ARGS });

    const named = { name: "Approve this action?", description: "Pay $100" };
    expect((await screen.findByRole("alertdialog", named)).textContent).toContain("Dangerous");
    expect(screen.getByRole("group", { name: "Record" }).textContent).toBe("RentdueMay");
    expect(screen.getAllByRole("textbox").map(({ value }) => value)).toEqual(["100"]);
  });

  test("the app's words replace the names and values in its data, and only on the screen", async () => {
    const labels = {
      fields: { due: "到期", amount: "金额", via: "方式" },
      values: { due: { May: "五月" }, via: { card: "银行卡" } },
    };
    const params = z.object({ amount: z.number().positive("太小"), via: z.enum(["card", "cash"]) });
    const { executor } = mount(
      <PayPage record="b1" params={params} labels={labels}>
        <Bill />
      </PayPage>,
    );
    const receipt = executor.call("pay", { record: "b1", via: "card", ...ARGS });
    expect((await screen.findByRole("group", { name: "Record" })).textContent).toBe("Rent到期五月");
    expect(screen.getByLabelText("方式").textContent).toBe("银行卡cash");
    await fill("金额", "0");
    await press("Approve");
    await screen.findByText("金额: 太小");
    await fill("金额", "5");
    await press("Approve");
    expect((await receipt).data).toEqual({ record: "b1", amount: 5, via: "card" });
  });

  test("of two calls, the approved one runs and the declined one does not", async () => {
    const run = vi.fn(({ amount }) => amount);
    const { executor } = mount(<PayPage kind="read" confirm="always" run={run} />);
    const first = executor.call("pay", { amount: 1 });
    const second = executor.call("pay", { amount: 2 });

    await press("Approve");
    expect(await first).toEqual({ ok: true, action: PAY, data: 1, changed: { observed: false } });
    await screen.findByDisplayValue("2");
    await press("Decline");

    expect(await second).toEqual(refusal(PAY, "CONFIRMATION_DECLINED"));
    expect(run).toHaveBeenCalledOnce();
    expect(queryPrompt()).toBeNull();
  });

  test("a draft never passes to the next call", async () => {
    const { executor } = mount(<PayPage />);
    void executor.call("pay", { amount: 1 }, { callId: "same", caller: "a" });
    const second = executor.call("pay", { amount: 2 }, { callId: "same", caller: "b" });
    await fill("amount", "99");
    await press("Decline");
    await screen.findByDisplayValue("2");
    await press("Approve");
    expect((await second).data).toEqual({ amount: 2 });
  });

  test.each([
    ["validate", { params: z.object({ amount: z.number() }).refine(never) }, {}, false],
    ["policy", {}, { policy: never }, false],
    ["confirm", {}, {}, false],
    [{ run: "running" }, { run: never }, {}, true],
    [WATCHING, { expect: { desc: "Paid", check: () => false } }, {}, true],
  ])("a stop in %j cancels once and leaves no prompt", async (state, action, options, ran) => {
    const run = vi.fn(action.run);
    const { executor, reach } = mount(<PayPage {...action} run={run} />, options);
    const stop = new AbortController();
    const receipts = [1, 2].map((amount) => executor.call("pay", { amount }, stop));
    const { actor } = executor.calls()[0];
    if (state === "confirm") await findPrompt();
    if (ran) await press("Approve");
    await reach("queued");
    await waitFor(() => expect(actor.getSnapshot().matches(state)).toBe(true));

    stop.abort();

    expect(await Promise.all(receipts)).toMatchObject([
      { ok: false, error: { code: "CANCELLED" }, ran },
      { ok: false, error: { code: "CANCELLED" }, ran: false },
    ]);
    expect(run.mock.calls.map(([, { signal }]) => signal.aborted)).toEqual(ran ? [true] : []);
    expect(queryPrompt()).toBeNull();
  });

  test("an unanswered prompt closes at its deadline", async () => {
    const { executor, clock } = mount(<PayPage />);
    const receipt = executor.call("pay", ARGS);
    await findPrompt();
    clock.increment(120_000);
    expect(await receipt).toEqual(refusal(PAY, "CONFIRMATION_TIMEOUT"));
    await promptCloses();
  });

  test("a record that changes under the prompt makes the approval stale", async () => {
    const page = (due) => (
      <PayPage record="b1">
        <Bill due={due} />
      </PayPage>
    );
    const { executor, rerender } = mount(page("May"));
    const receipt = executor.call("pay", { record: "b1", ...ARGS });
    await findPrompt();
    rerender(page("June"));
    await press("Approve");
    expect(await receipt).toEqual(refusal({ ...PAY, record: "b1" }, "APPROVAL_STALE"));
  });

  test("another action's `available` that throws does not stop an approval", async () => {
    const available = () => {
      throw new Error("Broken");
    };
    const { executor, errors } = mount(
      <PayPage>
        <Pay id="refund" available={available} />
      </PayPage>,
    );
    expect(executor.describe().actions).toMatchObject([
      { id: "pay", available: true },
      { id: "refund", available: false, reason: expect.stringContaining("Broken") },
    ]);
    const receipt = executor.call("pay", ARGS);
    await press("Approve");
    expect((await receipt).data).toEqual(ARGS);
    expect(errors).toEqual([expect.stringContaining("Broken")]);
  });

  test('with "once", the person is asked until they tick the box', async () => {
    const { executor } = mount(<PayPage confirm="once" />);
    for (const remember of [false, true]) {
      const receipt = executor.call("pay", ARGS);
      if (remember) await press(confirmLabels.en.remember);
      await press("Approve");
      await receipt;
    }
    expect((await executor.call("pay", ARGS)).data).toEqual(ARGS);
  });

  test('with "always", there is no box to tick', async () => {
    void mount(<PayPage />).executor.call("pay", ARGS);
    await findPrompt();
    expect(screen.queryByRole("checkbox")).toBeNull();
  });

  test("it takes the focus where Enter answers nothing, and Escape gives it back", async () => {
    const { executor } = mount(
      <PayPage>
        <button>Before</button>
      </PayPage>,
    );
    await press("Before");
    const receipt = executor.call("pay", ARGS);
    const prompt = await findPrompt();
    expect(document.activeElement).toBe(prompt);

    await userEvent.keyboard("{Enter} {Escape}");

    expect(await receipt).toEqual(refusal(PAY, "CONFIRMATION_DECLINED"));
    expect(document.activeElement).toBe(screen.getByText("Before"));
  });

  test("it leaves the focus with a person who is typing", async () => {
    const { executor } = mount(
      <PayPage>
        <input aria-label="Chat" />
      </PayPage>,
    );
    await fill("Chat", "Hel");
    void executor.call("pay", ARGS);
    await findPrompt();
    expect(document.activeElement).toBe(screen.getByLabelText("Chat"));
  });

  test.each([{ isComposing: true }, { keyCode: 229 }])(
    "an Escape that belongs to an input method (%j) declines nothing",
    async (composing) => {
      const { executor } = mount(<PayPage />);
      void executor.call("pay", ARGS);
      fireEvent.keyDown(await findPrompt(), { key: "Escape", ...composing });
      expect(executor.calls()[0].actor.getSnapshot().matches("confirm")).toBe(true);
    },
  );

  test("what the person does in it never reaches the app's handlers around it", async () => {
    const heard = [];
    const hear = (event) => heard.push(event.type);
    const names = ["onSubmit", "onChange", "onInput", "onClick", "onKeyDown", "onPaste"];
    const { executor } = mount(
      <div {...Object.fromEntries(names.map((name) => [name, hear]))}>
        <PayPage />
      </div>,
    );
    const receipt = executor.call("pay", ARGS);
    await fill("amount", "1");
    await userEvent.keyboard("0{Enter}");
    expect((await receipt).data).toEqual({ amount: 10 });
    expect(heard).toEqual([]);
  });

  test("it speaks Chinese", async () => {
    const { executor } = mount(<PayPage labels={confirmLabels.zh} confirm="once" />);
    const receipt = executor.call("pay", ARGS);
    const { textContent } = await findPrompt();
    for (const english of Object.values(confirmLabels.en)) {
      expect(textContent).not.toContain(english);
    }
    await press("批准");
    expect((await receipt).ok).toBe(true);
  });

  test("a label that is missing or undefined is English", async () => {
    const { executor } = mount(<PayPage labels={{ approve: "Pay", decline: undefined }} />);
    void executor.call("pay", ARGS);
    const buttons = await screen.findAllByRole("button");
    expect(buttons.map(({ textContent }) => textContent)).toEqual(["Decline", "Pay"]);
  });

  test("markup in a summary, a record or an argument stays text", async () => {
    const markup = "<img src=x><b>hi</b>";
    const { executor } = mount(
      <PayPage record="b1" params={z.object({ note: z.string() })} summary={({ note }) => note}>
        <Bill name={markup} due={markup} />
      </PayPage>,
    );
    void executor.call("pay", { record: "b1", note: markup });
    expect((await findPrompt()).querySelector("img, b")).toBeNull();
    expect(screen.getAllByText(markup)).toHaveLength(3);
    expect(screen.getByLabelText("note").value).toBe(markup);
  });

  test("unmounting it while open denies the call, and leaves nothing in the page", async () => {
    const { executor, rerender } = mount([<Pay key="pay" />, <PayPage key="page" id="other" />]);
    const receipt = executor.call("pay", ARGS);
    await findPrompt();
    rerender([<Pay key="pay" />]);
    expect(await receipt).toEqual(refusal(PAY, "PERMISSION_DENIED"));
    expect(document.querySelector("[data-surehand-ui]")).toBeNull();
  });
});
