/** Six requests are what a browser sends to one host at a time over HTTP/1.1. */
export async function sixAtATime<Item>(
  items: readonly Item[],
  request: (item: Item) => Promise<void>,
): Promise<void> {
  // Leaving a generator's loop with an error ends it for the other five too.
  const waiting = (function* () {
    yield* items;
  })();
  async function work(): Promise<void> {
    for (const item of waiting) await request(item);
  }
  await Promise.all(Array.from({ length: 6 }, work));
}
