import { afterAll, vi } from "vitest";

// The next test file runs in the same process, and must find nothing of this one.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  if (typeof document === "undefined") return;
  document.body.replaceChildren();
  localStorage.clear();
  sessionStorage.clear();
  history.replaceState(null, "", "/");
  // Under Vitest, React 18 leaves the last click here, which would make every update urgent.
  globalThis.event = undefined;
});
