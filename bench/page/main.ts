import { createElement } from "react";
import { median, type Sample } from "../stats.ts";
import { changeTasks, showTasks, undoTasks } from "./bulk.tsx";
import { diffBesideLoop } from "./diff.ts";
import { provoke, showFaultButtons } from "./faults.tsx";
import { shipByFilter } from "./filter.ts";
import { List } from "./List.tsx";
import { mountBesidePlain } from "./mount.tsx";
import { makeOutcomeCalls } from "./outcomes.ts";
import { queryBesideLoop } from "./query.ts";
import { show } from "./stage.ts";
import {
  ensureToggled,
  ROW,
  showSurehandList,
  toggleBesideFlushSync,
  toggleBesideUnwatched,
  verifiedToggle,
} from "./toggle.tsx";
import { takeTurns } from "./turns.tsx";
import { exchanges, toggleBesideUseWebMcp } from "./webmcp.tsx";

let toggle: Sample | undefined;
let executor: ReturnType<typeof showSurehandList> | undefined;

/** What the runner calls, each in a fresh page. */
const cases = {
  toggleBesideFlushSync,
  toggleBesideUnwatched,
  toggleBesideUseWebMcp,
  diffBesideLoop,
  queryBesideLoop,
  mountBesidePlain,
  exchanges,
  provoke,
  showTasks,
  changeTasks,
  undoTasks,
  shipByFilter,
  makeOutcomeCalls,
  takeTurns,
  async medianToggle(count: number): Promise<number> {
    toggle ??= verifiedToggle(count);
    const times = [];
    for (let i = 0; i < 15; i++) times.push(await toggle());
    return median(times);
  },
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
