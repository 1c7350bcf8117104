// oxlint-disable-next-line typescript/no-explicit-any -- tabs and pages gain their members as they go
export type Loose = Record<string, any>;

/**
 * One origin's `localStorage` and Web Locks, as Chromium has them. Each tab reads its own cache, and
 * hears of the others' writes later, so a save can overwrite one that it has not seen.
 */
export function createBrowser({ hasLocks = true, quota = Infinity } = {}) {
  const disk = new Map();
  const tabs = new Set<Loose>();
  /** By name, the requests for a lock in their order. */
  const queues = new Map();
  let writes = 0;

  function write(writer, key, newValue) {
    if (!tabs.has(writer)) return;
    const oldValue = disk.get(key) ?? null;
    if (newValue?.length > Math.max(browser.quota, oldValue?.length ?? 0))
      throw new DOMException("The quota was exceeded.", "QuotaExceededError");
    writer.cache.set(key, newValue);
    writer.lastWrite = ++writes;
    disk.set(key, newValue);
    browser.activity++;
    if (newValue === oldValue) return;
    for (const tab of tabs)
      if (tab !== writer) tab.inbox.push({ key, oldValue, newValue, number: writes });
  }

  function deliver(tab) {
    for (const { number, ...event } of tab.inbox.splice(0)) {
      if (number > tab.lastWrite) tab.cache.set(event.key, event.newValue);
      tab.dispatch("storage", { ...event, storageArea: tab.localStorage });
      browser.activity++;
    }
  }

  function grant(name) {
    const queue = queues.get(name);
    for (const [index, request] of queue.entries()) {
      const isFree = queue.slice(0, index + 1).every(({ mode }) => mode === "shared");
      if (request.isHeld || !(index === 0 || isFree)) continue;
      request.isHeld = true;
      browser.activity++;
      void Promise.resolve()
        .then(() => {
          if (!tabs.has(request.tab)) return;
          // A lock passes through the browser's process after the writes that came before it.
          if (request.mode === "exclusive" && request.isAwaited) deliver(request.tab);
          return request.callback();
        })
        .then(() => drop(name, (it) => it === request));
    }
  }

  function drop(name, isGone) {
    queues.set(
      name,
      queues.get(name).filter((it) => !isGone(it)),
    );
    grant(name);
  }

  function openTab() {
    const listeners = new Set<Loose>();
    const tab: Loose = {
      cache: new Map(disk),
      inbox: [],
      lastWrite: 0,
      localStorage: {
        getItem: (key) => tab.cache.get(key) ?? null,
        setItem: (key, value) => write(tab, key, value),
        removeItem: (key) => write(tab, key, null),
      },
      locks: hasLocks ? { request } : undefined,
      addEventListener: (type, listener, options) => listeners.add({ type, listener, ...options }),
      dispatch(type, event) {
        for (const it of listeners) if (it.type === type && !it.signal?.aborted) it.listener(event);
      },
      isOpen: () => tabs.has(tab),
      /** From here on, nothing that the tab does is seen. */
      crash() {
        tabs.delete(tab);
        for (const name of queues.keys()) drop(name, (it) => it.tab === tab);
      },
    };
    function request(name, { mode, signal }, callback) {
      // Only a retry asks for a lock that has been held before.
      const asked = { tab, mode, callback, isHeld: false, isAwaited: queues.has(name) };
      queues.set(name, [...(queues.get(name) ?? []), asked]);
      signal.addEventListener("abort", () => drop(name, (it) => it === asked && !it.isHeld));
      grant(name);
      return new Promise(() => {});
    }
    tabs.add(tab);
    return tab;
  }

  const browser = {
    quota,
    /** Grows with whatever happens, so that a test can tell when all is at rest. */
    activity: 0,
    openTab,
    stored: (key) => disk.get(key) ?? null,
    deliver: () => tabs.forEach(deliver),
  };
  return browser;
}
