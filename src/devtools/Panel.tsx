import type { ReactElement } from "react";
import type { CallInfo } from "../core/executor.types.js";
import { ActionList } from "./actions/ActionList.js";
import { CallList } from "./calls/CallList.js";
import { Diagnostics } from "./calls/Diagnostics.js";
import { useLabels } from "./labels.js";
import { Tabs } from "./Tabs.js";

export interface View {
  tab: "actions" | "recent";
  /** The call whose diagnostics are open. */
  call?: CallInfo;
}

interface PanelProps {
  view: View;
  onViewChange: (view: View) => void;
}

export function Panel({ view, onViewChange }: PanelProps): ReactElement {
  const labels = useLabels();
  const diagnose = (call: CallInfo): void => onViewChange({ tab: "recent", call });

  function content(): ReactElement {
    if (view.tab === "actions") return <ActionList onDiagnose={diagnose} />;
    if (!view.call) return <CallList onDiagnose={diagnose} />;
    return (
      <Diagnostics
        key={view.call.actor.sessionId}
        opened={view.call}
        onBack={() => onViewChange({ tab: "recent" })}
      />
    );
  }

  return (
    <Tabs
      label={labels.title}
      tabs={{ actions: labels.actions, recent: labels.recent }}
      selected={view.tab}
      onSelect={(tab) => onViewChange({ tab })}
    >
      {content()}
    </Tabs>
  );
}
