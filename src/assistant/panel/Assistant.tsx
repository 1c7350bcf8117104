import { type ReactElement, useMemo, useState } from "react";
import { FallbackPrompt } from "../../react/prompt/ConfirmPrompt.js";
import { useKnownProps } from "../../react/useKnownProps.js";
import { withoutDataProps } from "../../react/withoutDataProps.js";
import { Dock } from "../../ui/Dock.js";
import { WordingContext } from "../../ui/form/wording.js";
import { type SomeLabels, withLabels } from "../../ui/withLabels.js";
import { type AssistantLabels, assistantLabels } from "../labels.js";
import { ASSISTANT_OPTIONS, type AssistantOptions, useAssistant } from "../useAssistant.js";
import { Composer } from "./Composer.js";
import { NewChat } from "./NewChat.js";
import { Transcript } from "./Transcript.js";
import css from "./assistant.css?inline";

/**
 * The props of `<Assistant>`. With an unknown one it renders nothing, and tells `onError`.
 *
 * @example
 * const props: AssistantProps = { api: "/api/chat", suggestions: ["What is still open?"] };
 */
export interface AssistantProps extends AssistantOptions {
  /** Such as `assistantLabels.zh`. Missing ones are English. */
  labels?: SomeLabels<AssistantLabels> | undefined;
  /** @default false */
  defaultOpen?: boolean | undefined;
  /** A short text beside the title, such as the model's name. */
  note?: string | undefined;
  /** Requests that the person can send with one click. */
  suggestions?: readonly string[] | undefined;
}

const PROPS = [...ASSISTANT_OPTIONS, "labels", "defaultOpen", "note", "suggestions"];

/**
 * A chat panel whose model works the page through its actions. The conversation goes on while the
 * panel is closed.
 *
 * A reply may repeat what other people wrote, so HTML stays text, an image becomes a link, and only
 * `http`, `https` and `mailto` addresses are linked. A reply is plain text after 30,000 characters,
 * or if it nests more than 20 levels deep or has thousands of elements. The Undo button calls
 * `executor.undo` as `"assistant"`, and lasts until the call leaves the history.
 *
 * @example
 * <Assistant api="/api/assistant" />
 */
export function Assistant(props: AssistantProps): ReactElement {
  return <>{useKnownProps("Assistant", props, PROPS) && <Panel {...withoutDataProps(props)} />}</>;
}

function Panel(props: AssistantProps): ReactElement {
  const { labels: given, defaultOpen = false, note, suggestions = [], ...options } = props;
  // The same object, since the rows are memoised.
  const labels = useMemo(() => withLabels(assistantLabels.en, given), [given]);
  const chat = useAssistant(options);
  const [open, setOpen] = useState(defaultOpen);
  const [draft, setDraft] = useState("");

  return (
    <>
      <FallbackPrompt labels={labels.confirm} />
      <Dock
        side="right"
        title={labels.title}
        note={note}
        tools={<NewChat chat={chat} labels={labels} />}
        labels={labels}
        css={css}
        open={open}
        onOpenChange={setOpen}
      >
        <WordingContext.Provider value={labels.confirm}>
          <Transcript chat={chat} labels={labels} />
        </WordingContext.Provider>
        <Composer
          chat={chat}
          labels={labels}
          suggestions={suggestions}
          draft={draft}
          onDraftChange={setDraft}
        />
      </Dock>
    </>
  );
}
