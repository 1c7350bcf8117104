import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { buildSchema, graphql } from "graphql";
import { WebSocketServer } from "ws";

// A server that holds tasks, for the tests of requests. Each test opens a store of its own, with a
// plan that says how each route answers. A route is "PATCH /tasks/1", the name of a GraphQL
// operation, or "socket". Its answers are used in order, and the last one repeats.
//
//   "accept"   does the work and says so. This is the default
//   a number   refuses with that status
//   "error"    refuses inside a 200
//   "drop"     does the work and closes the connection
//   "gateway"  does the work and answers 504, as a proxy does that has lost patience
//   "hang"     waits until the test gives one of the other answers
//   "block"    is not allowed by CORS, which a page cannot tell from an ad blocker

// Long enough for the page to show its optimistic value first.
const LATENCY = 25;

const schema = buildSchema(`
  type Task { id: ID!, title: String!, done: Boolean! }
  type Query { tasks: [Task!]! }
  type Mutation { setDone(id: ID!, done: Boolean!): Task! }
`);

const stores = [];
let port;

function update({ tasks }, id, { done }) {
  const task = tasks.find((each) => each.id === id);
  return Object.assign(task, { done });
}

async function nextAnswer(store, route) {
  store.received.push(route);
  const answers = store.plan[route] ?? ["accept"];
  const answer = answers.length > 1 ? answers.shift() : answers[0];
  return answer === "hang" ? store.released : setTimeout(LATENCY, answer);
}

function work(store, method, path, body) {
  const [, collection, id] = path.split("/");
  if (collection === "graphql") {
    const rootValue = { tasks: store.tasks, setDone: (args) => update(store, args.id, args) };
    return graphql({ schema, rootValue, source: body.query, variableValues: body.variables });
  }
  if (collection !== "tasks") return {};
  return method === "GET" ? store.tasks : update(store, id, body);
}

async function respond(request, response) {
  const [, index, path] = request.url.match(/^\/api\/v(\d+)([^?]*)/);
  const store = stores[index];
  const method = request.headers["access-control-request-method"] ?? request.method;
  const body = JSON.parse((await text(request)) || "{}");
  const route = body.operationName ?? `${method} ${path}`;
  const send = (status, data) =>
    response
      .writeHead(status, { "content-type": "application/json", "cache-control": "no-store" })
      .end(JSON.stringify(data));

  if (store.plan[route]?.[0] === "block") return send(403, {});
  for (const name of ["origin", "methods", "headers"]) {
    response.setHeader(`access-control-allow-${name}`, "*");
  }
  if (request.method === "OPTIONS") return send(200, {});

  const answer = await nextAnswer(store, route);
  const errors = [{ message: "The task is locked" }];
  if (typeof answer === "number") return send(answer, { errors });
  if (answer === "error") return send(200, { errors });
  const data = await work(store, method, path, body);
  // A browser may send the request again by itself, which is why a route's last answer repeats.
  if (answer === "drop") return request.socket.destroy();
  return answer === "gateway" ? send(504, {}) : send(200, data);
}

function converse(socket, request) {
  const store = stores[request.url.match(/\d+/)[0]];
  socket.on("message", async (message) => {
    const { id, done } = JSON.parse(message);
    if ((await nextAnswer(store, "socket")) === "accept") update(store, id, { done });
    socket.send(JSON.stringify(store.tasks.find((task) => task.id === id)));
  });
}

/** Serves `/api` from the page's own origin, and from a second server on a free port. */
export const taskServer = {
  name: "task-server",
  async configureServer({ httpServer, middlewares }) {
    // Vitest also makes a Vite server that only transforms files.
    if (!httpServer) return;
    middlewares.use((request, response, next) =>
      request.url.startsWith("/api/") ? respond(request, response) : next(),
    );
    const second = createServer(respond);
    new WebSocketServer({ server: second }).on("connection", converse);
    await once(second.listen(0, "127.0.0.1"), "listening");
    ({ port } = second.address());
    httpServer.on("close", () => second.close().closeAllConnections());
  },
};

/** Tests steer the server through Vitest's own socket, so the page sends no request for it. */
export const taskCommands = {
  openStore(_, plan) {
    const tasks = ["1", "2", "3"].map((id) => ({ id, title: `Task ${id}`, done: false }));
    const store = { plan, tasks, received: [] };
    store.released = new Promise((resolve) => (store.release = resolve));
    return { index: stores.push(store) - 1, port };
  },
  readStore: (_, index) => ({ tasks: stores[index].tasks, received: stores[index].received }),
  releaseStore: (_, index, answer) => stores[index].release(answer),
};
