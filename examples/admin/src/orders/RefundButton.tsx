import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from "@mui/material";
import { type ReactNode, useState } from "react";
import {
  Form,
  PasswordInput,
  required,
  TopToolbar,
  useNotify,
  useRecordContext,
  useRefresh,
} from "react-admin";
import { MANAGER_CODE, type Order } from "../../contract.ts";
import { copy } from "../copy.ts";
import { dataProvider } from "../dataProvider.ts";

const besidePanels = {
  inset: ["top", "right", "bottom", "left"]
    .map((edge) => `var(--surehand-inset-${edge}, 0px)`)
    .join(" "),
};

export function RefundButton(): ReactNode {
  const order = useRecordContext<Order>();
  const [isOpen, setIsOpen] = useState(false);
  const notify = useNotify();
  const refresh = useRefresh();
  if (!order) return null;

  const refund = ({ code }: { code?: string }): Promise<void> =>
    dataProvider.refund(order.id, code ?? "").then(
      () => {
        setIsOpen(false);
        refresh();
      },
      (error: Error) => notify(error.message, { type: "error" }),
    );
  return (
    <TopToolbar>
      <Button size="small" disabled={order.status === "refunded"} onClick={() => setIsOpen(true)}>
        {copy.refund}
      </Button>
      <Dialog open={isOpen} onClose={() => setIsOpen(false)} sx={besidePanels}>
        <Form record={{}} onSubmit={refund}>
          <DialogTitle>{copy.refundOrder(order.id)}</DialogTitle>
          <DialogContent>
            <PasswordInput
              source="code"
              label={copy.fields.code}
              helperText={copy.codeHint(MANAGER_CODE)}
              validate={required()}
            />
          </DialogContent>
          <DialogActions>
            <Button onClick={() => setIsOpen(false)}>{copy.cancel}</Button>
            <Button type="submit">{copy.refund}</Button>
          </DialogActions>
        </Form>
      </Dialog>
    </TopToolbar>
  );
}
