// Next.js may load a module once for pages and once for actions.
const server = globalThis as { doneTasks?: Set<string> };

export const doneTasks = (server.doneTasks ??= new Set());
