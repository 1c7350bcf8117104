/** An actor as an inspector is told of it. */
export interface Inspected {
  readonly sessionId: string;
  readonly name: string;
  /** The actor that started it. XState does not know this, because every actor here is a root. */
  readonly parent: Inspected | undefined;
  /** Its chart, as JSON text. */
  readonly definition: string;
}

export interface PlainSnapshot {
  status: string;
  value: unknown;
  context?: unknown;
  output?: unknown;
}

export interface PlainEvent {
  type: string;
}

/** Speaks to one kind of inspector. Every snapshot and event that it is given is a copy. */
export interface Feed {
  actor: (actor: Inspected, snapshot: PlainSnapshot) => void;
  event: (actor: Inspected, event: PlainEvent) => void;
  snapshot: (actor: Inspected, snapshot: PlainSnapshot, event: PlainEvent) => void;
}
