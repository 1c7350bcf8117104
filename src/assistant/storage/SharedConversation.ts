import type { UIMessage } from "ai";
import { type Actor, waitFor } from "xstate";
import {
  type ConversationEffect,
  type ConversationEvent,
  conversationMachine,
} from "../../../machines/conversation.js";
import {
  type Chart,
  createChart,
  type Effects,
  type Host,
  isUnknown,
  type RunStart,
  sameJson,
  soon,
} from "../../core/host.js";
import type { LateResult } from "../../core/index.js";
import { storedNotes } from "../callNotes.js";
import type { ChatLink, Keeper } from "../ChatLink.js";
import { excessOf } from "../letGo.js";
import { receiptOf, toolPartsOf, withStop } from "../turn.js";
import { endingOf } from "./ending.js";
import type { StartedCall, StoredTurn } from "./format.js";
import { merge, withNews, withoutOldest } from "./merge.js";
import { hasRival, proofOf, recheck } from "./recheck.js";
import { Replica } from "./Replica.js";
import { Saver } from "./Saver.js";
import { createTurnLocks, type TurnLocks } from "./turnLocks.js";
import { timeOfNews, View } from "./View.js";
import { hasReply, withoutUnreadWords } from "./withoutSecrets.js";

/** Keeps one chat's conversation under a key: tells the chart what happens, and carries out its effects. */
export class SharedConversation implements Keeper {
  readonly actor: Actor<typeof conversationMachine>;

  readonly #link: ChatLink;
  readonly #host: Host;
  readonly #chart: Chart<typeof conversationMachine, ConversationEffect, []>;
  readonly #replica: Replica;
  readonly #view: View;
  readonly #saver: Saver;
  readonly #locks: TurnLocks;
  readonly #tab = Math.floor(Math.random() * 2 ** 32);
  /** By call id, a way to stop each check that this tab has begun. */
  readonly #rechecks = new Map<string | undefined, () => void>();
  /** The turn that this tab is carrying out, as it was last saved. */
  #own: StoredTurn | undefined;

  readonly #effects: Effects<ConversationEffect> = {
    read: () => this.#read(),
    makeRoom: () => {
      const { known } = this.#replica;
      const excess = excessOf(known.turns.map(({ messages }) => messages));
      this.#replica.known = withoutOldest(known, excess);
    },
    show: () => this.#show(),
    claimTurn: () => {
      const asked = this.#view.last();
      return this.#locks.hold(asked?.id ?? "", () => {
        this.#read();
        this.#send({ type: this.#mayRetry(asked) ? "claim.granted" : "claim.refused" });
      });
    },
    takeTurn: () => {
      this.#view.collect();
      const id = this.#view.last()?.id;
      const turn = this.#replica.known.turns.find((it) => it.id === id);
      this.#own = turn && {
        ...turn,
        revision: [turn.revision[0] + 1, this.#tab, 0, 0],
        started: this.#view.startedOf(turn),
      };
    },
    holdTurn: () => this.#own && this.#locks.hold(this.#own.id),
    releaseTurn: ["claimTurn", "holdTurn"],
    saveTurn: () => this.#saveTurn("live"),
    saveLeftTurn: () => this.#saveTurn("left"),
    saveEndedTurn: () => {
      this.#saveTurn("ended");
      this.#own = undefined;
    },
    stopTurn: () => {
      this.#own = undefined;
      void this.#link.stop();
    },
  };

  constructor(key: string, link: ChatLink, host: Host) {
    this.#link = link;
    this.#host = host;
    this.#replica = new Replica(key, host);
    this.#view = new View(link, this.#replica);
    this.#saver = new Saver(link, host, this.#replica, this.#view);
    this.#locks = createTurnLocks(key, () => this.#send({ type: "changed" }));
    this.#chart = createChart(conversationMachine, this.#effects, host, { name: "conversation" });
    this.actor = this.#chart.actor;
  }

  isStored(): boolean {
    return this.#replica.read() && this.#replica.stored !== undefined;
  }

  /** Shows the conversation and follows it, until the returned function is called. */
  attach(): () => void {
    const link = this.#link;
    const listening = new AbortController();
    const { signal } = listening;
    let step: string | undefined;
    const follow = (): void => {
      const { value, context } = link.turn;
      const previous = step;
      step = JSON.stringify([value, context.liveCalls]);
      if (link.turn.matches("idle")) this.#send({ type: "turn.ended" });
      else if (step !== previous) this.#send({ type: "turn.progressed" });
    };
    const arrive = (): void => {
      this.#send({ type: "page.arrived" });
      follow();
    };
    const leave = (): void => this.#send({ type: "page.left" });
    const hear = (event: StorageEvent): void => {
      if (this.#replica.hear(event)) this.#send({ type: "changed" });
    };
    // A hidden tab may be discarded with no further event.
    const hide = (): void => {
      if (!link.turn.matches("idle")) this.#send({ type: "turn.progressed" });
    };

    addEventListener("storage", hear, { signal });
    addEventListener("pagehide", leave, { signal });
    addEventListener("pageshow", arrive, { signal });
    document.addEventListener("visibilitychange", hide, { signal });
    const turns = link.actor.subscribe(follow);
    const stopHearing = link.notes.onNews(() => this.#send({ type: "changed" }));
    arrive();
    return () => {
      leave();
      listening.abort();
      turns.unsubscribe();
      stopHearing();
      this.#locks.stopWatching();
      for (const stop of this.#rechecks.values()) stop();
      this.#rechecks.clear();
    };
  }

  async begin(isRetry: boolean, start: () => Promise<unknown>): Promise<void> {
    this.#send({ type: isRetry ? "retry.asked" : "message.asked" });
    const isIn = (owning: "claiming" | "starting"): boolean =>
      this.actor.getSnapshot().matches({ owning });
    if (isIn("claiming")) await waitFor(this.actor, () => !isIn("claiming"));
    if (isRetry && !isIn("starting")) return;
    const request = start();
    this.#send({ type: "turn.began" });
    await request;
  }

  mayWrite(toolCallId: string, start: RunStart): boolean {
    const own = this.#own;
    if (!own) return true;
    const { callId, action } = start.facts;
    const call: StartedCall = { toolCallId, callId, action, proof: proofOf(start) };
    this.#own = { ...own, started: [...own.started, call] };
    this.#send({ type: "write.starting" });
    // The call's note learns what the write is to change only after this.
    soon(() => this.#own && this.#send({ type: "turn.progressed" }));

    // A stored turn that does not know of the write would let Retry run it again.
    const stored = this.#replica.stored?.turns.find(({ id }) => id === own.id);
    const isKnown = stored?.started.some((it) => it.toolCallId === toolCallId);
    return this.#own !== undefined && (isKnown || !stored?.messages.length);
  }

  /** Removes the stored conversation. The screen has been emptied, or given another one. */
  clear(): void {
    this.#answer(this.#replica.clear());
    this.#view.forget();
    this.#send({ type: "changed" });
  }

  #send(event: ConversationEvent): void {
    this.#chart.start([]);
    this.#chart.send(event);
  }

  /** Merges what is stored, and puts back what another tab's save has overwritten. */
  #read(): void {
    this.#view.collect();
    if (!this.#replica.read()) return this.#send({ type: "storage.answered", fault: "unreadable" });
    if (this.#hasLostTurn()) this.#send({ type: "turn.lost" });
    // Messages that the app has given are not stored before the person adds to them.
    const isSaved = !this.#replica.stored || this.#saver.save();
    // A turn that was saved without its content leaves the key with nothing to catch up on.
    if (!isSaved || this.actor.getSnapshot().context.fault === "unreadable") this.#answer(isSaved);
  }

  #saveTurn(stage: "live" | "left" | "ended"): void {
    const replica = this.#replica;
    const isReadable = replica.read();
    if (this.#hasLostTurn()) return this.#send({ type: "turn.lost" });
    if (!this.#own) return;
    const known = replica.known.turns.find(({ id }) => id === this.#own?.id);
    // Another tab may have let it go, to make room.
    const before = { ...this.#own, ...(known ? noted(known) : { at: replica.now() }) };
    const shown = this.#view.messagesOf(before);
    const settled = stage === "left" ? withStop(shown, true) : shown;
    const messages = withoutUnreadWords(settled, stage === "live", this.#host);
    const [attempt, tab, save] = before.revision;
    this.#own = {
      ...before,
      revision: [attempt, tab, save + 1, 0],
      isLive: stage === "live",
      messages,
      // Retry needs the request, which is left out while it may hold a secret.
      ending: messages === settled ? endingOf(this.#link.turn.context) : undefined,
      started: before.started.filter((call) => isInDoubt(call, shown)),
    };
    this.#view.noteChange(before, this.#own);
    const others = replica.known.turns.filter((turn) => turn !== known);
    replica.known = merge(
      { ...replica.known, turns: others },
      { ...replica.known, turns: [this.#own] },
    );
    this.#view.collect();
    if (stage !== "live" && hasReply(messages)) this.#view.addUnanswered();
    if (stage !== "live") this.#saver.maskAnew();
    if (isReadable) this.#answer(this.#saver.save(before.id));
    else this.#send({ type: "storage.answered", fault: "unreadable" });
  }

  #answer(isSaved: boolean): void {
    this.#send({ type: "storage.answered", fault: isSaved ? null : "unwritable" });
  }

  #hasLostTurn(): boolean {
    if (!this.#own) return false;
    const { since, turns } = this.#replica.known;
    const { id, at, revision } = this.#own;
    const [attempt = 0, tab = 0] = turns.find((turn) => turn.id === id)?.revision ?? [];
    return at <= since || (attempt - revision[0] || tab - revision[1]) > 0;
  }

  /** Not if another tab has gone on from there, unless its try has failed too. */
  #mayRetry(asked: StoredTurn | undefined): boolean {
    const { turns } = this.#replica.known;
    const last = turns.findLast(({ id, messages }) => id === asked?.id || messages.length > 0);
    if (!asked || last?.id !== asked.id || this.#liveElsewhere().has(last.id)) return false;
    const isUnchanged = sameJson(last.revision.slice(0, 3), asked.revision.slice(0, 3));
    return isUnchanged || last.ending !== undefined;
  }

  #liveElsewhere(): Set<string> {
    const { turns } = this.#replica.known;
    return this.#locks.liveAmong(turns.filter(({ revision }) => revision[1] !== this.#tab));
  }

  #show(): void {
    const live = this.#liveElsewhere();
    // A first key may adopt a turn that is under way.
    if (this.#link.turn.matches("idle")) this.#view.show(live);
    this.#send({ type: "shown", isBusyElsewhere: live.size > 0 });
    for (const turn of this.#replica.known.turns.filter(({ id }) => !live.has(id))) {
      for (const call of turn.started) {
        const isFollowed = this.#view.isOwnCall(call.toolCallId, turn);
        if (!call.proof || isFollowed || this.#rechecks.has(call.callId)) continue;
        if (storedNotes(turn.messages).get(call.toolCallId)?.late) continue;
        const confirm = (late: LateResult): void => this.#noteLate(turn.id, call, late);
        this.#rechecks.set(call.callId, recheck(call, this.#host, confirm));
      }
    }
  }

  #noteLate(turnId: string, call: StartedCall, late: LateResult): void {
    const { toolCallId, callId = "", action } = call;
    const { known } = this.#replica;
    if (hasRival(call, turnId, known.turns)) return;
    const turns = known.turns.map((turn) => {
      if (turn.id !== turnId) return turn;
      const earlier = storedNotes(turn.messages).get(toolCallId);
      // The call's own answer may have come meanwhile, in its own tab.
      const note = {
        toolCallId,
        callId,
        action: action.id,
        record: action.record,
        late,
        ...earlier,
      };
      return withNews(turn, [[note, timeOfNews(turn, note)]]);
    });
    this.#replica.known = { ...known, turns };
    this.#send({ type: "changed" });
  }
}

/** What any tab may have added to a turn. */
function noted({ messages, notedAt }: StoredTurn): Partial<StoredTurn> {
  return { messages, notedAt };
}

function isInDoubt({ toolCallId, proof }: StartedCall, messages: UIMessage[]): boolean {
  const part = toolPartsOf(messages).find((it) => it.toolCallId === toolCallId);
  if (part?.state === "input-available") return true;
  return proof !== undefined && part !== undefined && isUnknown(receiptOf(part) ?? {});
}
