import { useSelector } from "@xstate/react";
import { type ReactElement, useRef, useState } from "react";
import type { CallInfo, ConfirmRequest } from "../../core/index.js";
import { builtInOf } from "../../dom/builtIn.js";
import { Layer } from "../../ui/Layer.js";
import { Progress } from "../../ui/Progress.js";
import { stepAside } from "../../ui/stepAside.js";
import { useCommitEffect } from "../../ui/useCommitEffect.js";
import { useExecutor, useHost } from "../context.js";
import { callOf } from "./callOf.js";
import type { ConfirmLabels } from "./labels.js";
import { ownerOf } from "./ownerOf.js";
import css from "./approvedCalls.css?inline";

interface ApprovedCallsProps {
  /** The open request. */
  request: ConfirmRequest | undefined;
  labels: ConfirmLabels;
}

interface Approved {
  actor: CallInfo["actor"];
  title: string;
}

/**
 * How far the calls that this prompt asked about have come, with a way to stop each. It is no
 * dialog: it takes no focus, and it makes way for the next prompt.
 */
export function ApprovedCalls({ request, labels }: ApprovedCallsProps): ReactElement | null {
  const executor = useExecutor();
  const host = useHost();
  const [shown, setShown] = useState<Approved[]>([]);
  const followed = useRef(new WeakSet<Approved["actor"]>());

  useCommitEffect(() => {
    const actor = request && callOf(request, executor.calls())?.actor;
    if (!request || !actor || followed.current.has(actor)) return;
    followed.current.add(actor);
    // Not the summary, which an edit may have outdated. A built-in action's is always the same.
    const fixed = builtInOf(ownerOf(request, host)?.declared) && request.summary?.split("\n")[0];
    const title =
      request.undoes === undefined ? (fixed ?? request.action.description) : labels.undoing;
    let isShown = false;
    // The subscription ends with the call.
    actor.subscribe({
      next(snapshot) {
        if (isShown || !snapshot.context.progress || !snapshot.context.approved) return;
        isShown = true;
        setShown((others) => [...others, { actor, title }]);
      },
      complete: () => isShown && setShown((all) => all.filter((it) => it.actor !== actor)),
    });
  }, [executor, host, request, labels.undoing]);

  if (shown.length === 0) return null;
  return (
    <Layer css={css} purpose="panel">
      <Strip calls={shown} isAside={request !== undefined} labels={labels} />
    </Layer>
  );
}

interface StripProps {
  calls: Approved[];
  isAside: boolean;
  labels: ConfirmLabels;
}

function Strip({ calls, isAside, labels }: StripProps): ReactElement {
  const strip = useRef<HTMLDivElement>(null);
  useCommitEffect(() => stepAside(strip.current as HTMLElement), [isAside]);
  return (
    <div ref={strip} className="sh-approved" data-aside={isAside}>
      {calls.map((call) => (
        <ApprovedCall key={call.actor.sessionId} {...call} labels={labels} />
      ))}
    </div>
  );
}

function ApprovedCall({
  actor,
  title,
  labels,
}: Approved & Pick<StripProps, "labels">): ReactElement {
  const { done = 0, total = 0 } = useSelector(actor, ({ context }) => context.progress) ?? {};
  return (
    <section aria-label={title}>
      <p title={title}>{title}</p>
      <Progress done={done} total={total} name={title} text={labels.progress(done, total)}>
        <button type="button" className="sh-link" onClick={() => actor.send({ type: "cancel" })}>
          {labels.stop}
        </button>
      </Progress>
    </section>
  );
}
