import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { after } from "next/server";
import { createGateway } from "surehand/gateway";
import { getUser } from "@/lib/session";

export const runtime = "edge";

declare const EdgeRuntime: string;

const ends: string[] = [];

async function save(status: string) {
  await new Promise((resolve) => setTimeout(resolve, 10));
  ends.push(status);
}

export const POST = createGateway({
  model: createOpenAICompatible({ name: "provider", baseURL: process.env.MODEL_BASE_URL! })(
    "scripted",
  ),
  authorize: async () => Boolean(await getUser()),
  system: async () => `${(await getUser())?.role} is on ${EdgeRuntime}.`,
  onFinish: ({ status }) => after(save(status)),
  stallMs: 20_000,
});

export const GET = () => Response.json(ends);
