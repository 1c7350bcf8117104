import { createElement } from "react";
import { median, type Sample } from "../stats.ts";
import { provoke, showFaultButtons } from "./faults.tsx";
import { callForm, ensureSaved, showDeclaredForm, showPlainForm } from "./form.tsx";
import { diffBesideLoop, emptyCallBesideChart, queueTenfold, recordsTenfold } from "./headless.ts";
import { List } from "./List.tsx";
import { mountBesidePlain, mountTenfold } from "./mount.tsx";
import { countAndSum, fullRead, queryBesideLoop } from "./query.ts";
import { show } from "./stage.ts";
import {
  ensureToggled,
  ROW,
  showSurehandList,
  stages,
  toggleBesideFlushSync,
  toggleTenfold,
  verifiedToggle,
} from "./toggle.tsx";
import { exchanges, toggleBesideUseWebMcp } from "./webmcp.tsx";

let toggle: Sample | undefined;
let executor: ReturnType<typeof showSurehandList> | undefined;

/** What the runner calls, each in a fresh page. */
const cases = {
  toggleBesideFlushSync,
  toggleBesideUseWebMcp,
  toggleTenfold,
  diffBesideLoop,
  recordsTenfold,
  queueTenfold,
  emptyCallBesideChart,
  mountBesidePlain,
  mountTenfold,
  queryBesideLoop,
  countAndSum,
  fullRead,
  exchanges,
  provoke,
  showDeclaredForm,
  callForm,
  showPlainForm,
  ensureSaved,
  async medianToggle(count: number): Promise<number> {
    toggle ??= verifiedToggle(count);
    const times = [];
    for (let i = 0; i < 15; i++) times.push(await toggle());
    return median(times);
  },
  stages,
  // Loaded on demand, so that the other cases do not share their page with react-admin.
  twentySaves: async (asOneCall: boolean) => (await import("./admin.tsx")).twentySaves(asOneCall),
  async makeCalls(count: number, hasCallId: boolean): Promise<void> {
    executor ??= showSurehandList(10);
    for (let i = 0; i < count; i++)
      ensureToggled(
        await executor.call(
          "toggle",
          { record: ROW },
          hasCallId ? { callId: crypto.randomUUID() } : {},
        ),
      );
  },
};

export type Cases = typeof cases;

Object.assign(globalThis, { cases });

// The pages that Playwright MCP is sent to, which hold nothing of ours.
const query = new URLSearchParams(location.search);
if (query.has("rows")) show(createElement(List, { count: Number(query.get("rows")) }));
if (query.has("faults")) showFaultButtons();
