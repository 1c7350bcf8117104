import type { Host } from "../../core/host.js";
import type { ChatLink } from "../ChatLink.js";
import type { Conversation, StoredTurn } from "./format.js";
import { edited } from "./merge.js";
import type { Replica } from "./Replica.js";
import type { View } from "./View.js";
import { createMasker, type Masker } from "./withoutSecrets.js";

/** Masks the replica and writes it, and decides what to give up if the storage is full. */
export class Saver {
  readonly #link: ChatLink;
  readonly #host: Host;
  readonly #replica: Replica;
  readonly #view: View;
  /** The turns that have been masked since the last secret was learned. */
  #masked = new WeakSet<StoredTurn>();
  #carriers = 0;

  constructor(link: ChatLink, host: Host, replica: Replica, view: View) {
    this.#link = link;
    this.#host = host;
    this.#replica = replica;
    this.#view = view;
  }

  /** For the end of a turn. A call that is not this chat's may have brought a secret too. */
  maskAnew(): void {
    this.#masked = new WeakSet();
  }

  /** Saves what the key lacks, if anything. `own` is the id of the turn that this tab is saving. */
  save(own?: string): boolean {
    const replica = this.#replica;
    const masker = createMasker(this.#link, this.#host);
    if (masker.carriers !== this.#carriers) this.maskAnew();
    this.#carriers = masker.carriers;
    const whole = { ...replica.known, turns: replica.known.turns.map(this.#maskWith(masker)) };
    replica.known = whole;
    if (!replica.isAhead()) return true;
    if (replica.write(whole)) return true;

    const stored = replica.stored?.turns ?? [];
    const holdsSecret = stored.some((turn) => maskTurn(turn, masker) !== turn);
    if (own === undefined && !holdsSecret) return false;
    const place = whole.turns.findIndex(({ id }) => id === own);
    const older = place < 0 ? whole.turns.length - 1 : place;
    if (replica.write(whole, older)) return true;

    // An outdated copy of the turn would invite a retry of what has run since.
    if (!holdsSecret && !stored.some(({ id }) => id === own)) return false;
    if (!replica.write(withoutContent(whole, own), older) && holdsSecret) replica.remove();
    return false;
  }

  #maskWith(masker: Masker): (turn: StoredTurn) => StoredTurn {
    return (turn) => {
      if (this.#masked.has(turn)) return turn;
      const masked = maskTurn(turn, masker);
      if (masked !== turn) this.#view.noteChange(turn, masked);
      this.#masked.add(masked);
      return masked;
    };
  }
}

/** The same object if there is nothing to mask. */
function maskTurn(turn: StoredTurn, masker: Masker): StoredTurn {
  const messages = masker.messages(turn);
  const started = turn.started.map(({ action, proof, ...ids }) => ({
    ...ids,
    ...masker.value({ action, proof }),
  }));
  const isSame =
    JSON.stringify([messages, started]) === JSON.stringify([turn.messages, turn.started]);
  return isSame ? turn : { ...edited(turn, messages), started };
}

function withoutContent(conversation: Conversation, id: string | undefined): Conversation {
  const turns = conversation.turns.map((turn) =>
    turn.id === id ? { ...turn, messages: [], ending: undefined, started: [], notedAt: {} } : turn,
  );
  return { ...conversation, turns };
}
