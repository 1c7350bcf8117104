import { createGateway } from "surehand/gateway";
import { modelOf, type Provider } from "./provider.ts";
import type { Script } from "./script.ts";
import { scriptedModel } from "./scriptedModel.ts";

export function createExampleGateway(
  { system, reply }: Script,
  provider: Provider | undefined,
  isOwnOrigin: (origin: string | null) => boolean,
): (request: Request) => Promise<Response> {
  return createGateway({
    model: provider ? modelOf(provider) : scriptedModel(reply),
    // Enough on loopback, where it keeps other sites' pages out. A deployed app checks its session.
    authorize: (request) => isOwnOrigin(request.headers.get("origin")),
    system,
  });
}
