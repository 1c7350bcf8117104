import { useAgentTool } from "surehand/react";
import type * as z from "zod";
import { type LedgerView, type Listing, PAGE_SIZE } from "../../contract.ts";
import { copy } from "../copy.ts";

interface SearchTool<View> {
  id: string;
  desc: string;
  params: z.ZodObject & z.ZodType<View>;
  /** The view of the rows on screen, which lags behind the URL while the next ones load. */
  shown: View | undefined;
  load: (view: View) => Promise<Listing<{ id: string }, View>>;
  show: (view: View) => void;
}

/** Lets an agent reach the rows that are not loaded. */
export function useSearchTool<View extends LedgerView>(tool: SearchTool<View>): void {
  const { id, desc, params, shown, load, show } = tool;
  useAgentTool({
    id,
    desc: desc + copy.tools.loadsPage(PAGE_SIZE),
    kind: "read",
    params,
    async run(args, { signal }) {
      const { view, total, items } = await load(args as View);
      signal.throwIfAborted();
      show(view);
      // The first few ids often save the model a call of read_page.
      return { total, first: items.slice(0, 5).map((item) => item.id) };
    },
    expect: {
      desc: copy.tools.searched,
      check: ({ args }) => JSON.stringify(shown) === JSON.stringify(args),
    },
  });
}
