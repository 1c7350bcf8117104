import { useSearchParams } from "wouter";
import type * as z from "zod";
import type { LedgerView } from "../../contract.ts";
import { toParams } from "../api.ts";

/** A list's search and page live in the URL. One that makes no sense opens the default view. */
export function useUrlView<View extends LedgerView>(
  schema: z.ZodType<View>,
): [View, (view: View) => void] {
  const [params, setParams] = useSearchParams();
  const view = schema.safeParse(Object.fromEntries(params)).data ?? schema.parse({});
  return [view, (next) => setParams(toParams(next))];
}
