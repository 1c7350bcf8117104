import type { AnyAction, Args } from "../actions/declaration.js";
import type { Exposed } from "../records/exposed.js";
import type { Runtime } from "../runtime.js";
import { secretParamsOf } from "../secrets/secretParams.js";
import { createVault } from "../secrets/vault.js";
import type { Call } from "./call.js";

export type VaultNeeds = Exposed & Pick<Runtime, "registry" | "secrets">;

export function learnSecrets(
  call: Call,
  runtime: VaultNeeds,
  action: AnyAction,
  args: Args | undefined,
): void {
  // A step's secrets last as long as its flow, whose receipt may hold them too.
  if (call.flow) return learnSecrets(call.flow, runtime, action, args);
  if (secretParamsOf(action).length === 0) return;
  // An executor has a vault from its first call of an action with secret params.
  (runtime.secrets.vault ??= createVault(runtime)).learn(args, action, call);
}
