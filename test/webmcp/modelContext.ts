/** The strictest WebMCP met so far: names are unique, and unregistering a tool rejects its calls. */
export function fakeModelContext() {
  const tools = new Map();
  const log: string[] = [];

  return {
    tools,
    /** Each registration as `+name`, and each unregistration as `-name`. */
    log,
    async registerTool(tool, { signal }) {
      if (tools.has(tool.name)) throw new DOMException("Duplicate tool name", "InvalidStateError");
      tools.set(tool.name, { ...tool, signal });
      log.push(`+${tool.name}`);
      signal.addEventListener("abort", () => {
        tools.delete(tool.name);
        log.push(`-${tool.name}`);
      });
      await Promise.resolve();
      signal.throwIfAborted();
    },
    call(name: string, input: unknown = {}, options?: { signal: AbortSignal }) {
      const { execute, signal } = tools.get(name);
      return new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => reject(new Error("Tool unregistered")));
        // A polyfill hands the result along a chain of promises.
        let result = execute(input, options);
        for (let link = 0; link < 20; link++) result = result.then((value) => value);
        result.then(resolve, reject);
      });
    },
  };
}
