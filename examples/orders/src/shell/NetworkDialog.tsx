import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Dialog } from "radix-ui";
import { type ReactElement, useState } from "react";
import { Conditions } from "../../contract.ts";
import { api, networkQuery } from "../api.ts";
import { copy } from "../copy.ts";
import { Choice } from "../ui/Choice.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";

const text = copy.network;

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
        {isFailing ? text.failing : text.button}
      </Dialog.Trigger>
      <FormDialog title={text.title} description={text.intro} submit={text.apply} onSubmit={mutate}>
        <Choice
          label={text.latency}
          name="latency"
          options={text.latencies}
          initial={now?.latency}
        />
        <Choice
          label={copy.refunds}
          name="refunds"
          options={text.refundModes}
          initial={now?.refunds}
        />
        <Choice label={text.lists} name="lists" options={text.listModes} initial={now?.lists} />
        <label>
          <input type="checkbox" name="reset" /> {text.reset}
        </label>
        {error && <p role="alert">{error.message}</p>}
      </FormDialog>
    </Dialog.Root>
  );
}
