import * as z from "zod";
import { Conditions, LedgerView, OrdersView, RefundRequest, Role } from "../contract.ts";
import { Network } from "./network.ts";
import { Refusal } from "./refusal.ts";
import { Shop } from "./shop.ts";

const MAX_BODY = 16_000;

export function createApi(
  isOwnOrigin: (origin: string) => boolean,
): (request: Request) => Promise<Response> {
  const network = new Network();
  let shop = new Shop();

  async function route(request: Request): Promise<Response> {
    const { origin, pathname, searchParams } = new URL(request.url);
    // A browser names the sender of every write, and of every read that another origin could see.
    const sender = request.headers.get("origin") ?? (request.method === "GET" ? origin : "");
    if (!isOwnOrigin(origin) || !isOwnOrigin(sender)) {
      throw new Refusal(403, "Only the back office's own page may call this API");
    }
    const query = Object.fromEntries(searchParams);

    switch (`${request.method} ${pathname}`) {
      case "GET /api/orders":
        return Response.json(await network.carryList(() => shop.orders(OrdersView.parse(query))));
      case "GET /api/refunds":
        return Response.json(await network.carryList(() => shop.ledger(LedgerView.parse(query))));
      case "POST /api/refunds": {
        if (roleOf(request) !== "support") throw new Refusal(403, "A viewer may not refund orders");
        const key = keyOf(request);
        const refund = RefundRequest.parse(await bodyOf(request));
        const pay = shop.refund.bind(shop, key, refund);
        const paid = await shop.track(key, refund, network.carryRefund(pay));
        await network.carryReply(request.signal);
        return Response.json(paid);
      }
      case "GET /api/refunds/status":
        return Response.json(shop.statusOf(keyOf(request)));
      case "GET /api/role":
        return Response.json(roleOf(request));
      // The example's switches. The first stands in for signing in, so anyone may take either role.
      case "PUT /api/role": {
        const role = Role.parse(await bodyOf(request));
        const cookie = `orders_role=${role}; Path=/api; HttpOnly; SameSite=Strict`;
        return Response.json(role, { headers: { "Set-Cookie": cookie } });
      }
      case "GET /api/network":
        return Response.json(network.read());
      case "PUT /api/network":
        network.set(Conditions.parse(await bodyOf(request)));
        return Response.json(network.read());
      case "POST /api/reset":
        shop = new Shop();
        return Response.json(null);
      default:
        throw new Refusal(404, `There is no ${request.method} ${pathname}`);
    }
  }

  return (request) =>
    route(request).catch((thrown: unknown) => {
      const error =
        thrown instanceof z.ZodError ? new Refusal(400, z.prettifyError(thrown)) : thrown;
      if (!(error instanceof Refusal)) throw error;
      return Response.json({ error: error.message }, { status: error.status });
    });
}

function keyOf({ headers }: Request): string {
  const key = headers.get("idempotency-key");
  if (!key) throw new Refusal(400, "A refund needs an Idempotency-Key header");
  return key;
}

function roleOf({ headers }: Request): Role {
  const role = /(?:^|; )orders_role=([^;]*)/.exec(headers.get("cookie") ?? "")?.[1] ?? "support";
  return Role.catch("viewer").parse(role);
}

async function bodyOf(request: Request): Promise<unknown> {
  const text = await request.text();
  if (text.length > MAX_BODY) throw new Refusal(413, `The body is over ${MAX_BODY} characters`);
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(400, "The body is not JSON");
  }
}
