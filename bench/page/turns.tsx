import { createExecutor } from "surehand";
import { Assistant } from "surehand/assistant";
import { AgentProvider } from "surehand/react";
import { ensure, quiet, show } from "./stage.ts";

const KEY = "bench";

let takeTurn: (() => Promise<number>) | undefined;

/** Takes `count` more turns in the open panel. Gives the mean time and the mean stored size. */
export async function takeTurns(count: number): Promise<{ time: number; size: number }> {
  takeTurn ??= setUp();
  let [time, size] = [0, 0];
  for (let i = 0; i < count; i++) {
    time += await takeTurn();
    size += localStorage.getItem(KEY)?.length ?? 0;
  }
  return { time: time / count, size: size / count };
}

/** In each turn a scripted model in the page changes one row, and then says so. */
function setUp(): () => Promise<number> {
  const executor = createExecutor();
  const row = { id: "r1", visits: 0 };
  const rows = executor.exposeRecords(() => [row], {
    type: "row",
    fields: ({ visits }) => ({ visits }),
  });
  executor.register({
    id: "visit",
    desc: "Count a visit.",
    forRecords: rows,
    sets: (_, { fields }) => ({ visits: fields.visits + 1 }),
    run: () => void Object.assign(row, { visits: row.visits + 1 }),
  });

  let requests = 0;
  function fetch(): Promise<Response> {
    const call = { toolCallId: `c${requests}`, toolName: "visit", input: { record: row.id } };
    const isCall = requests++ % 2 === 0;
    const content = isCall
      ? [{ type: "tool-input-available", dynamic: true, ...call }]
      : [
          { type: "text-start", id: "t" },
          { type: "text-delta", id: "t", delta: `That was **visit ${row.visits}**.` },
          { type: "text-end", id: "t" },
        ];
    const finish = { type: "finish", finishReason: isCall ? "tool-calls" : "stop" };
    const chunks = [{ type: "start" }, { type: "start-step" }, ...content, finish];
    const events = chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`);
    return Promise.resolve(new Response(events.join("")));
  }

  localStorage.clear();
  show(
    <AgentProvider executor={executor}>
      <Assistant api="/chat" fetch={fetch} storageKey={KEY} suggestions={["Visit"]} defaultOpen />
    </AgentProvider>,
  );

  return async () => {
    await quiet();
    const panel = document.querySelector(".sh-composer")?.parentElement as HTMLElement;
    const composer = panel.querySelector(".sh-composer-row") as HTMLElement;
    const visit = row.visits + 1;
    // The turn is over when the Stop button has come and gone.
    const ended = new Promise<void>((resolve) => {
      const observer = new MutationObserver((changes) => {
        if (!changes.some(({ removedNodes }) => removedNodes.length > 0)) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(composer, { childList: true });
    });
    const start = performance.now();
    panel.querySelector<HTMLElement>(".sh-suggestions button")?.click();
    await ended;
    const time = performance.now() - start;
    ensure(localStorage.getItem(KEY)?.includes(`visit ${visit}*`), "the turn was not saved");
    return time;
  };
}
