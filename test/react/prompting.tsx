import { screen } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { ConfirmPrompt, useAgentTool } from "surehand/react";
import * as z from "zod";

export const PAY = { id: "pay", description: "Pay a bill." };

/** A dangerous action that returns its arguments. */
export function Pay(props) {
  useAgentTool({
    id: "pay",
    desc: "Pay a bill.",
    kind: "danger",
    params: z.object({ amount: z.number().positive() }),
    run: (args) => args,
    ...props,
  });
  return null;
}

export function PayPage({ labels, children, ...props }) {
  return (
    <>
      <Pay {...props} />
      {children}
      <ConfirmPrompt labels={labels} />
    </>
  );
}

export const findPrompt = () => screen.findByRole("alertdialog");
export const queryPrompt = () => screen.queryByRole("alertdialog");
export const press = async (name) => userEvent.click(await screen.findByText(name));

export async function fill(name, text) {
  const field = await screen.findByLabelText(name);
  await userEvent.clear(field);
  if (text) await userEvent.paste(text);
}
