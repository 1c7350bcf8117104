import type { AnyAction, Args } from "../actions/declaration.js";
import type { Call } from "../call/call.js";
import type { Exposed } from "../records/exposed.js";
import type { Runtime } from "../runtime.js";
import { secretParamsOf } from "./secretParams.js";
import type { Secrets } from "./secrets.js";
import { createVault } from "./vault.js";

export type VaultNeeds = Exposed & Pick<Runtime, "registry" | "secrets">;

export function learnSecrets(
  call: Call,
  runtime: VaultNeeds,
  action: AnyAction,
  args: Args | undefined,
): void {
  // A child's secrets last as long as its parent, whose receipt may hold them too.
  if (call.parent) return learnSecrets(call.parent, runtime, action, args);
  if (secretParamsOf(action).length === 0) return;
  // An executor has a vault from its first call of an action with secret params.
  (runtime.secrets.vault ??= createVault(runtime)).learn(args, action, call);
}

/** For what a call gives out, also after its end, when a short secret would pass for chance. */
export function secretsOf(call: Call, { secrets }: Pick<Runtime, "secrets">): Secrets {
  const { vault } = secrets;
  if (call.parent) return secretsOf(call.parent, { secrets });
  if (!vault) return secrets;
  return {
    vault,
    quote: (...args) => vault.asOwn(call, () => secrets.quote(...args)),
    toJson: (...args) => vault.asOwn(call, () => secrets.toJson(...args)),
  };
}
