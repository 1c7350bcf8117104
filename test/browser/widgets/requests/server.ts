import { onTestFinished } from "vitest";
import { commands } from "vitest/browser";

/** Opens a store on the task server. `test/browser/taskServer.ts` explains the plan. */
export async function openServer(plan = {}) {
  const { index, port } = await commands.openStore(plan);
  // The store's number passes for the version of an API.
  const path = `/api/v${index}`;
  const release = (answer) => commands.releaseStore(index, answer);
  // A browser has only six connections to a host.
  onTestFinished(() => release(503));
  return {
    path,
    urls: {
      "the page's origin": path,
      "another origin": `http://localhost:${port}${path}`,
      "another site": `http://127.0.0.1:${port}${path}`,
    },
    /** Answers every request that hangs. */
    release,
    received: async () => (await commands.readStore(index)).received,
    /** The ids of the tasks that are done. */
    done: async () => {
      const { tasks } = await commands.readStore(index);
      return tasks.filter(({ done }) => done).map(({ id }) => id);
    },
  };
}

export const send = (method, url, body = {}, init = {}) =>
  fetch(url, {
    method,
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    ...init,
  });

export async function json(reply) {
  const response = await reply;
  if (!response.ok) throw new Error(`The server answered ${response.status}`);
  const data = await response.json();
  if (data.errors) throw new Error(data.errors[0].message);
  return data;
}
