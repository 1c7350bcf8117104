import { Dialog } from "radix-ui";
import { type ReactElement, useState } from "react";
import { type Order, Reason } from "../../contract.ts";
import { copy } from "../copy.ts";
import { money, tally } from "../format.ts";
import { Choice } from "../ui/Choice.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useRefund } from "./useRefund.ts";

interface RefundDialogProps {
  orders: Order[];
  onClose: () => void;
}

export function RefundDialog({ orders, onClose }: RefundDialogProps): ReactElement {
  const refund = useRefund();
  const [opener] = useState(() => document.activeElement as HTMLElement);

  function submit(form: FormData): void {
    const reason = Reason.parse(form.get("reason"));
    // The mutation itself tells the person of a failure.
    refund({ orders, reason }).catch(() => {});
    onClose();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <FormDialog
        title={copy.refund.of(tally(orders))}
        description={copy.refund.warning}
        submit={copy.refund.button}
        onSubmit={submit}
        onCloseAutoFocus={() => opener.focus()}
      >
        <ul>
          {orders.map(({ id, customer, cents }) => (
            <li key={id}>
              {id} · {customer} <span>{money(cents)}</span>
            </li>
          ))}
        </ul>
        <Choice label={copy.fields.reason} name="reason" options={copy.reasons} />
      </FormDialog>
    </Dialog.Root>
  );
}
