import axe from "axe-core";
import { useState } from "react";
import {
  confirmLabels,
  ConfirmPrompt,
  useAgentTool,
  useElementTool,
  useRecords,
} from "surehand/react";
import { afterAll, describe, expect, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import * as z from "zod";
import { byId } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";
import { TRAPPING } from "./modals.tsx";
import { MuiModal } from "./muiModal.tsx";

const button = (name) => page.getByRole("button", { name, exact: true });
const prompt = page.getByRole("alertdialog");
const ORDERS = Array.from({ length: 500 }, (_, i) => ({ id: `o${i}`, amount: i }));
const violations = async () => (await axe.run(prompt.element())).violations.map(({ id }) => id);

function Pay({ labels, ...declared }) {
  useRecords(ORDERS, { label: ({ id }) => `Order ${id}`, fields: ({ amount }) => ({ amount }) });
  useAgentTool({ id: "pay", desc: "Pay a bill.", run() {}, ...declared });
  return <ConfirmPrompt labels={labels} />;
}

function SignIn({ style, onClick }) {
  const [isIn, setIsIn] = useState(false);
  const ref = useElementTool({
    id: "sign_in",
    desc: "Sign in.",
    handoff: "Sign in to your bank",
    expect: { desc: "Signed in", check: () => isIn },
  });
  return (
    <>
      <input id="password" aria-label="Password" />
      <button
        ref={ref}
        id="sign"
        style={style}
        onPointerDown={() => setIsIn(true)}
        onClick={onClick}
      >
        Sign in
      </button>
    </>
  );
}

afterAll(() => page.viewport(1000, 700));

/** WebDriver uploads only files that are on the disk. */
function pickFiles(input, names) {
  const picked = new DataTransfer();
  for (const name of names) picked.items.add(new File([name], name, { type: "text/plain" }));
  input.element().files = picked.files;
  input.element().dispatchEvent(new Event("change", { bubbles: true }));
}

inBothModes((mount) => {
  describe("asking", () => {
    test("a code is masked, a wrong one is asked for again, and an edit goes with it", async () => {
      const run = vi.fn();
      const params = z.object({ amount: z.number(), code: z.string().length(6) });
      const { executor } = mount(
        <Pay params={params} ask={["code"]} run={run} summary={({ amount }) => `Pay $${amount}`} />,
      );
      const receipt = executor.call("pay", { amount: 5 });
      await expect.element(prompt).toHaveFocus();
      expect(page.getByLabelText("code").element().type).toBe("password");
      await userEvent.keyboard("{Tab}7{Tab}049{Enter}");
      await expect.element(prompt).toHaveTextContent(/Pay \$7.*code:/);
      expect(await violations()).toEqual([]);
      await userEvent.keyboard("381{Enter}");

      expect(JSON.stringify(await receipt)).not.toContain("049381");
      expect(run.mock.calls.map(([args]) => args)).toEqual([{ amount: 7, code: "049381" }]);
    });

    test("an empty code is asked for by the browser, and not by the schema", async () => {
      const { executor } = mount(<Pay params={z.object({ code: z.string() })} ask={["code"]} />);
      void executor.call("pay");
      await button("Approve").click();
      await expect.element(page.getByLabelText("code")).toHaveFocus();
      expect(prompt.element().querySelector(".sh-problem")).toBeNull();
    });

    test("files reach run, and dismissing the picker does not decline", async () => {
      const run = vi.fn();
      const params = z.object({
        scan: z.file().mime(["text/plain", "image/png"]),
        more: z.array(z.file()),
        unused: z.file().optional(),
      });
      const { executor } = mount(
        <Pay params={params} ask={["scan", "more", "unused"]} run={run} />,
      );
      const receipt = executor.call("pay");
      const scan = page.getByLabelText("scan");
      await expect.element(scan).toHaveAttribute("accept", "text/plain,image/png");
      scan.element().dispatchEvent(new Event("cancel", { bubbles: true }));
      pickFiles(scan, ["a.txt"]);
      pickFiles(page.getByLabelText("more"), ["b.txt", "c.txt"]);
      await button("Approve").click();

      expect(await receipt).toMatchObject({ ok: true });
      const [{ scan: one, more, ...rest }] = run.mock.calls[0];
      expect([await one.text(), more.map(({ name }) => name), rest]).toEqual([
        "a.txt",
        ["b.txt", "c.txt"],
        {},
      ]);
    });
  });

  describe("a handoff", () => {
    test.each([["no modal", ({ children }) => children], ...TRAPPING, ["a MUI dialog", MuiModal]])(
      "leaves the app usable in %s, and ends when the person has acted",
      async (_, Modal) => {
        const onClick = vi.fn();
        const { executor } = mount(
          <>
            <Modal>
              <SignIn onClick={onClick} />
            </Modal>
            <ConfirmPrompt />
          </>,
        );
        await userEvent.click(byId("password"));
        const receipt = executor.call("sign_in");
        await expect.element(prompt).toHaveTextContent("Sign in to your bank");
        expect(
          byId("sign")
            .getAnimations()
            .map(({ id }) => id),
        ).toEqual(["surehand-highlight"]);
        await userEvent.keyboard("secret");
        await userEvent.click(byId("sign"), { delay: 100 });

        expect(await receipt).toMatchObject({ ok: true, expect: "Signed in" });
        expect([byId("password").value, onClick.mock.calls.length]).toEqual(["secret", 1]);
        await expect.element(prompt).not.toBeInTheDocument();
      },
    );

    test("scrolls to its control, keeps off it, and can be cancelled", async () => {
      const { executor } = mount(
        <>
          <SignIn style={{ display: "block", margin: "2000px auto 0", height: 80 }} />
          <ConfirmPrompt />
        </>,
      );
      const receipt = executor.call("sign_in");
      await expect.element(prompt).toBeVisible();
      const { left, top, width } = byId("sign").getBoundingClientRect();
      expect(document.elementFromPoint(left + width / 2, top + 20)).toBe(byId("sign"));
      expect(await violations()).toEqual([]);
      await button("Cancel").click();
      expect((await receipt).error.code).toBe("CONFIRMATION_DECLINED");
    });
  });

  test("500 rows are listed and scroll by keyboard, with the buttons in view on a phone", async () => {
    await page.viewport(390, 700);
    const params = z.object({ note: z.string() });
    const { executor } = mount(<Pay kind="danger" forRecords many params={params} />);
    const receipt = executor.call("pay", { records: ORDERS.map(({ id }) => id), note: "" });
    const list = page.getByRole("list", { name: "500 records" });
    await expect.element(list).toBeVisible();
    expect(list.element().children).toHaveLength(500);
    expect(prompt.element().querySelectorAll("input, textarea")).toHaveLength(1);
    await userEvent.keyboard("{Tab}{End}");
    await expect.element(list.element().lastChild).toBeInViewport();
    await expect.element(button("Decline")).toBeInViewport();
    await button("Decline").click();
    expect((await receipt).ran).toBe(false);
  });

  test("on a phone, the prompt moves off a control that Tab reaches", async () => {
    await page.viewport(390, 700);
    const { executor } = mount(
      <>
        <button id="under" style={{ margin: 60 }}>
          Help
        </button>
        <input id="after" aria-label="After" style={{ position: "fixed", top: 340, left: 0 }} />
        <Pay kind="danger" />
      </>,
    );
    void executor.call("pay");
    await expect.element(prompt).toHaveFocus();
    const isBelow = () =>
      prompt.element().getBoundingClientRect().top > byId("under").getBoundingClientRect().bottom;
    byId("after").focus();
    expect(isBelow()).toBe(false);
    await userEvent.tab({ shift: true });
    expect(isBelow()).toBe(true);
  });

  test("an undo says that it is one, in the person's language", async () => {
    const undo = { run() {}, check: () => true };
    const { executor } = mount(
      <Pay kind="danger" desc="支付账单。" undo={undo} labels={confirmLabels.zh} />,
    );
    const paid = executor.call("pay");
    await button("批准").click();
    const undone = executor.undo((await paid).undo);
    await expect.element(prompt).toHaveAccessibleName("撤销此操作吗？");
    await expect.element(prompt).toHaveAccessibleDescription("将撤销：支付账单。");
    await button("批准").click();
    expect(await undone).toMatchObject({ ok: true });
  });
});
