import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useAgentState } from "surehand/react";
import type { Role } from "../../contract.ts";
import { api, roleQuery } from "../api.ts";
import { copy } from "../copy.ts";
import { useNotify } from "../ui/Notices.tsx";

/** An agent can read the role. No action changes it. */
export function RoleSwitch({ role }: { role: Role | undefined }): ReactElement {
  const queryClient = useQueryClient();
  const notify = useNotify();
  const { mutate } = useMutation({
    mutationFn: (json: string) => api<Role>("role", { method: "PUT", json }),
    onSuccess: (next) => queryClient.setQueryData(roleQuery.queryKey, next),
    onError: (error) => notify({ tone: "bad", title: copy.roleUnchanged, text: error.message }),
  });
  useAgentState("role", role);

  return (
    <select
      aria-label={copy.role}
      disabled={!role}
      value={role ?? "viewer"}
      onChange={(event) => mutate(event.target.value)}
    >
      <option value="support">{copy.roles.support}</option>
      <option value="viewer">{copy.roles.viewer}</option>
    </select>
  );
}
