import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Dialog } from "radix-ui";
import { type ReactElement, useState } from "react";
import { Conditions } from "../../contract.ts";
import { api, networkQuery } from "../api.ts";
import { Choice } from "../ui/Choice.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";

const LATENCIES = { 0: "None", 150: "150 ms", 1500: "1.5 s", 4000: "4 s" };
const LISTS: Record<Conditions["lists"], string> = { work: "Work", fail: "Fail" };
const REFUNDS: Record<Conditions["refunds"], string> = {
  work: "Work",
  reject: "Are rejected",
  stall: "Stall until this is changed",
  "lose-reply": "Are paid, but the reply is lost",
};

export function NetworkDialog(): ReactElement {
  const queryClient = useQueryClient();
  const [isOpen, setOpen] = useState(false);
  const { data: now } = useQuery(networkQuery);
  const { mutate, error } = useMutation({
    async mutationFn(form: FormData) {
      const json = Conditions.parse({
        ...Object.fromEntries(form),
        latency: Number(form.get("latency")),
      });
      if (form.has("reset")) {
        await api("reset", { method: "POST" });
        queryClient.getMutationCache().clear();
      }
      await api("network", { method: "PUT", json });
    },
    onSuccess() {
      setOpen(false);
      void queryClient.invalidateQueries();
    },
  });
  const isFailing = now && (now.refunds !== "work" || now.lists !== "work");

  return (
    <Dialog.Root open={isOpen} onOpenChange={setOpen}>
      <Dialog.Trigger disabled={!now}>
        <span className="dot" data-tone={isFailing ? "bad" : "good"} />
        {isFailing ? "Network: failing" : "Network"}
      </Dialog.Trigger>
      <FormDialog
        title="Network conditions"
        description="Slow the API down or break it, and see what the receipts say."
        submit="Apply"
        onSubmit={mutate}
      >
        <Choice label="Latency" name="latency" options={LATENCIES} initial={now?.latency} />
        <Choice label="Refunds" name="refunds" options={REFUNDS} initial={now?.refunds} />
        <Choice label="Lists" name="lists" options={LISTS} initial={now?.lists} />
        <label>
          <input type="checkbox" name="reset" /> Reset the orders and the ledger
        </label>
        {error && <p role="alert">{error.message}</p>}
      </FormDialog>
    </Dialog.Root>
  );
}
