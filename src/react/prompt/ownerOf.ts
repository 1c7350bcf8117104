import { type Host, rowIdOf } from "../../core/host.js";
import type { ConfirmRequest } from "../../core/index.js";

type Owner = ReturnType<Host["ownersOf"]> extends Iterable<infer It> ? It : never;

/** The declaration that a request is about, and its element. */
export function ownerOf({ action }: ConfirmRequest, host: Host): Owner | undefined {
  const owners = [...(host.page.registry.get(action.id)?.values() ?? [])];
  return owners.find(({ declared }) => rowIdOf(declared.record) === action.record) ?? owners[0];
}
