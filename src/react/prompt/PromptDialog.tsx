import { useSelector } from "@xstate/react";
import { type FormEvent, type ReactElement, useId, useState } from "react";
import type { ConfirmRequest, JsonObject } from "../../core/index.js";
import { type BuiltIn, builtInOf, hasOurParams } from "../../dom/builtIn.js";
import { ArgsFields } from "../../ui/form/ArgsFields.js";
import { applyDraft, type Draft, fieldsOf } from "../../ui/form/draft.js";
import { useWording, WordingContext } from "../../ui/form/wording.js";
import { useExecutor, useHost } from "../context.js";
import { callOf } from "./callOf.js";
import { clickedCalls } from "./clickedCalls.js";
import { withControlWords, withOwnHint } from "./controlParams.js";
import type { ConfirmLabels } from "./labels.js";
import { ownerOf } from "./ownerOf.js";
import { phrase } from "./phrase.js";
import { PromptFrame } from "./PromptFrame.js";
import { Destination } from "./review/Destination.js";
import { Review } from "./review/Review.js";
import { ownArgsOf, rowParamsOf } from "./review/rowArgs.js";
import { UndoneCalls } from "./review/UndoneCalls.js";
import { useAskedFields } from "./useAskedFields.js";
import { useEdited } from "./useEdited.js";

interface PromptDialogProps {
  request: ConfirmRequest;
  labels: ConfirmLabels;
}

export function PromptDialog({ request, labels }: PromptDialogProps): ReactElement {
  const { action, args, undoes, undoesAll, ask = [] } = request;
  const id = useId();
  const { inWords } = useWording();
  const [draft, setDraft] = useState<Draft>(new Map());
  const [remember, setRemember] = useState(false);
  const [edited, onEdit] = useEdited(request);
  const calls = useExecutor().calls();
  const call = callOf(request, calls);
  const isChecking = useSelector(call?.actor, (snapshot) =>
    snapshot?.matches({ confirm: { prompting: "checkingEdit" } }),
  );
  const host = useHost();
  // Read once, since the action may unmount while the person is asked.
  const [{ builtIn, controls }] = useState(() => {
    const owner = ownerOf(request, host);
    const isOurs = owner && hasOurParams(owner.declared);
    return {
      builtIn: isOurs ? builtInOf(owner.declared) : undefined,
      controls: isOurs ? owner.element?.paramWords() : undefined,
    };
  });
  const words = controls ? withControlWords(labels, controls) : labels;
  const described = fieldsOf(request.inputSchema, args).map((it) =>
    controls ? withOwnHint(it, controls, labels) : it,
  );
  // The rows are shown as records, and cannot be edited.
  const rowParams = rowParamsOf(request);
  const own = [...ownArgsOf(request).values()];
  const params = described.filter(
    ({ name }) =>
      !builtIn &&
      !rowParams.includes(name) &&
      // A param is only the default for `each`, so an edit would do nothing if every row has its own.
      !(own.length > 0 && own.every((it) => Object.hasOwn(it, name))),
  );
  // An empty field below a form's unsaved values would look like what is submitted.
  const sendsUnsaved = request.unsaved?.some(({ risk }) => risk === "sent");
  const fields = params.filter(
    ({ name }) => !ask.includes(name) && (!sendsUnsaved || Object.hasOwn(args, name)),
  );
  const [askedControls, supplied] = useAskedFields(params.filter(({ name }) => ask.includes(name)));
  const invalid = params.filter(({ name }) => request.invalidParams?.includes(name));
  // An undo's own description is English, so the original call's is used.
  const undone = calls.findLast(({ callId }) => callId === undoes)?.receipt?.action.description;
  const isLeaving = Boolean(builtIn?.leavesPage && request.unsaved?.length);
  const sentence = isLeaving
    ? (builtIn?.unsavedSummary ?? labels.leavePage)
    : (builtInSentence(builtIn, labels) ?? edited.summary ?? undone ?? action.description);
  const [title, summary] = undoesAll
    ? [labels.undoAllTitle, labels.undoAllSummary(undoesAll.filter((it) => it.canUndo).length)]
    : undoes === undefined
      ? [labels.title, sentence]
      : [labels.undoTitle, labels.undoSummary(sentence)];
  const isClicked = undoesAll ?? (call && clickedCalls.has(call.actor));

  function argsOf(edits: Draft): JsonObject {
    const unshown = Object.entries(args).filter(([name]) => !params.some((it) => it.name === name));
    return { ...Object.fromEntries(unshown), ...applyDraft(fields, args, edits) };
  }

  function edit(edits: Draft): void {
    setDraft(edits);
    onEdit(argsOf(edits));
  }

  function approve(event: FormEvent): void {
    event.preventDefault();
    const answer = { ...(draft.size > 0 && argsOf(draft)), ...supplied };
    request.approve({ ...((draft.size > 0 || ask.length > 0) && { args: answer }), remember });
  }

  return (
    <PromptFrame request={request} id={id}>
      <form onSubmit={approve} aria-busy={isChecking}>
        <div className="sh-prompt-head">
          <h2 id={`${id}-title`}>{title}</h2>
          {action.kind === "danger" && (
            <span className="sh-badge" data-tone="bad">
              {labels.danger}
            </span>
          )}
          <p title={action.id}>
            {phrase(labels.caller, isClicked ? labels.you : nameOf(request.caller, labels))}
          </p>
        </div>
        <p
          id={`${id}-summary`}
          className="sh-prompt-summary"
          role="alert"
          aria-live={draft.size > 0 ? "polite" : undefined}
        >
          {summary}
        </p>
        {undoesAll && <UndoneCalls calls={undoesAll} labels={labels} />}
        <Review request={request} edited={edited} isLeaving={isLeaving} labels={labels} />
        {builtIn && <Destination args={args} labels={labels} />}
        <WordingContext.Provider value={words}>
          {fields.length > 0 && (
            <fieldset>
              <legend>{labels.arguments}</legend>
              <ArgsFields
                fields={fields}
                args={args}
                draft={draft}
                onChange={edit}
                sensitive={request.sensitive}
              />
            </fieldset>
          )}
          {askedControls.length > 0 && (
            <fieldset>
              <legend>{labels.asked}</legend>
              {askedControls}
            </fieldset>
          )}
        </WordingContext.Provider>
        {request.canRemember && (
          <label className="sh-prompt-remember">
            <input
              type="checkbox"
              checked={remember}
              onChange={(event) => setRemember(event.target.checked)}
            />
            {labels.remember}
          </label>
        )}
        <div className="sh-prompt-foot">
          {request.repeats !== undefined && (
            <p className="sh-problem" role="alert">
              {labels.repeats}
            </p>
          )}
          {request.stale && (
            <p className="sh-problem" role="alert">
              {labels.stale}
            </p>
          )}
          {request.problem && (
            <p className="sh-problem" role="alert">
              {controls
                ? words.invalid(invalid.map(({ name }) => words.fields[name] ?? name))
                : inWords(request.problem)}
            </p>
          )}
          <button type="button" className="sh-button" onClick={() => request.decline()}>
            {labels.decline}
          </button>
          <button
            type="submit"
            className="sh-button"
            data-tone={action.kind === "danger" || request.repeats !== undefined ? "bad" : "accent"}
            aria-disabled={isChecking}
          >
            {labels.approve}
          </button>
        </div>
      </form>
    </PromptFrame>
  );
}

function nameOf(caller: string, { callers }: ConfirmLabels): string {
  return Object.hasOwn(callers, caller) ? (callers[caller] as string) : caller;
}

function builtInSentence(builtIn: BuiltIn | undefined, labels: ConfirmLabels): string | undefined {
  if (!builtIn) return undefined;
  const sentences: Partial<Record<BuiltIn["name"], string>> = labels;
  return sentences[builtIn.name] ?? builtIn.words?.[labels.language]?.sentence;
}
