import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useAgentState } from "surehand/react";
import type { Role } from "../../contract.ts";
import { api, roleQuery } from "../api.ts";
import { useNotify } from "../ui/Notices.tsx";

/** An agent can read the role. No action changes it. */
export function RoleSwitch({ role }: { role: Role | undefined }): ReactElement {
  const queryClient = useQueryClient();
  const notify = useNotify();
  const { mutate } = useMutation({
    mutationFn: (json: string) => api<Role>("role", { method: "PUT", json }),
    onSuccess: (next) => queryClient.setQueryData(roleQuery.queryKey, next),
    onError: (error) => notify({ tone: "bad", title: "Role not changed", text: error.message }),
  });
  useAgentState("role", role);

  return (
    <select
      aria-label="Role"
      disabled={!role}
      value={role ?? "viewer"}
      onChange={(event) => mutate(event.target.value)}
    >
      <option value="support">Support</option>
      <option value="viewer">Viewer</option>
    </select>
  );
}
