import * as z from "zod";
import { list } from "./list.ts";
import { LATENCY, type Network } from "./network.ts";
import { Refusal } from "./refusal.ts";
import { findIn, Shop } from "./shop.ts";

const Reset = z.object({ latency: z.number().min(0).max(10_000).default(LATENCY) });

/** The REST API that ra-data-simple-rest expects, with a refund beside it. */
export function createApi(
  network: Network,
  isOwnOrigin: (origin: string) => boolean,
  firstShop = new Shop(),
): (request: Request) => Promise<Response> {
  let current = firstShop;

  async function route(request: Request): Promise<Response> {
    const { origin, pathname, searchParams } = new URL(request.url);
    // A browser names the sender of every write, and of every read that another origin could see.
    const sender = request.headers.get("origin") ?? (request.method === "GET" ? origin : "");
    if (!isOwnOrigin(origin) || !isOwnOrigin(sender)) throw new Refusal(403, "foreign");

    const [, id = ""] = /^\/api\/\w+\/([^/]+)/.exec(pathname) ?? [];
    const address = `${request.method} ${pathname.replace(/^(\/api\/\w+\/)[^/]+/, "$1:id")}`;
    const body: unknown = JSON.parse((await request.text()) || "{}");
    if (address === "POST /api/reset") {
      network.latency = Reset.parse(body).latency;
      network.mode = "accepts";
      current = new Shop();
      return Response.json(null);
    }

    // A write that was stalled before a reset must not reach the fresh data.
    const shop = current;
    await network.carry(request);
    switch (address) {
      case "GET /api/orders":
        return list(shop.orders, searchParams);
      case "GET /api/orders/:id":
        return Response.json(findIn(shop.orders, id));
      case "PUT /api/orders/:id":
        return Response.json(shop.updateOrder(id, body));
      case "POST /api/orders/:id/refund":
        return Response.json(shop.refundOrder(id, body));
      case "GET /api/customers":
        return list(shop.customers, searchParams);
      case "GET /api/customers/:id":
        return Response.json(findIn(shop.customers, id));
      case "POST /api/customers":
        return Response.json(shop.createCustomer(body), { status: 201 });
      case "DELETE /api/customers/:id":
        return Response.json(shop.deleteCustomer(id));
      default:
        throw new Refusal(404, "noRoute");
    }
  }

  return (request) =>
    route(request).catch((thrown: unknown) => {
      const isMalformed = thrown instanceof z.ZodError || thrown instanceof SyntaxError;
      const error = isMalformed ? new Refusal(400, "malformed") : thrown;
      if (!(error instanceof Refusal)) throw error;
      return error.toResponse(request.headers.get("accept-language"));
    });
}
