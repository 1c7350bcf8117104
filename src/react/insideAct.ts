// Taken at load, so that a test's fake timers do not stop it.
const { setTimeout: later } = globalThis;

const RENDER_INTERVAL = 5;

interface Probe {
  /** Makes an ordinary update. */
  update: () => void;
  /** How many of those have been committed. */
  countUpdates: () => number;
  renderNow: () => void;
  /** Whether the transition that the call waits for is still to be committed. */
  isPending: () => boolean;
}

/**
 * Inside a test's `act`, React holds every update until the scope is left, and the test does not
 * leave it until the call has ended. An ordinary update that is still held two turns later shows
 * that this is the case. The probe then renders what React lets it, for as long as the scope lasts.
 */
export function whenHeldByAct(
  { update, countUpdates, renderNow, isPending }: Probe,
  done: () => void,
): void {
  const before = countUpdates();
  update();

  function keepRendering(): void {
    if (!isPending()) return;
    renderNow();
    done();
    later(keepRendering, RENDER_INTERVAL);
  }

  later(() => later(() => countUpdates() > before || keepRendering()));
}
