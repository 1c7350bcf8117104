export interface Emitter<Event = void> {
  readonly listeners: Set<(event: Event) => void>;
  on: (listener: (event: Event) => void) => () => void;
  emit: (event: Event) => void;
}

/** A listener that throws is reported, and the others still hear the event. */
export function createEmitter<Event = void>(report: (thrown: unknown) => void): Emitter<Event> {
  const listeners = new Set<(event: Event) => void>();
  return {
    listeners,
    on(listener) {
      // Wrapped, so that one function can hold two subscriptions.
      const subscription = (event: Event): void => listener(event);
      listeners.add(subscription);
      return () => void listeners.delete(subscription);
    },
    emit(event) {
      for (const listener of Array.from(listeners)) {
        try {
          if (listeners.has(listener)) listener(event);
        } catch (thrown) {
          report(thrown);
        }
      }
    },
  };
}
