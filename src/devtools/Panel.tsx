import { type ReactElement, useState } from "react";
import type { CallInfo } from "../core/index.js";
import { ActionList } from "./actions/ActionList.js";
import { AssistantErrors } from "./calls/AssistantErrors.js";
import { CallList } from "./calls/CallList.js";
import { Diagnostics } from "./calls/Diagnostics.js";
import { LiveChart } from "./chart/LiveChart.js";
import { useLabels } from "./labels.js";
import { ModelPane } from "./model/ModelPane.js";
import { Tabs } from "./Tabs.js";
import { UndeclaredList } from "./undeclared/UndeclaredList.js";
import { KeptContext } from "./useKept.js";

export interface View {
  tab: "actions" | "chart" | "recent" | "undeclared" | "model";
  /** The call whose diagnostics are open. */
  call?: CallInfo;
}

interface PanelProps {
  view: View;
  onViewChange: (view: View) => void;
}

export function Panel({ view: { tab, call }, onViewChange }: PanelProps): ReactElement {
  const labels = useLabels();
  const [kept] = useState(() => new Map<string, unknown>());
  const diagnose = (opened: CallInfo): void => onViewChange({ tab: "recent", call: opened });
  const back = (): void => onViewChange({ tab: "recent" });

  return (
    <Tabs
      label={labels.title}
      tabs={{
        actions: labels.actions,
        chart: labels.chart,
        recent: labels.recent,
        undeclared: labels.undeclared,
        model: labels.model,
      }}
      selected={tab}
      onSelect={(selected) => onViewChange({ tab: selected })}
    >
      {tab === "actions" && (
        <KeptContext.Provider value={kept}>
          <ActionList onDiagnose={diagnose} />
        </KeptContext.Provider>
      )}
      {tab === "chart" && <LiveChart onDiagnose={diagnose} />}
      {tab === "recent" && !call && (
        <div className="sh-stack">
          <AssistantErrors />
          <CallList onDiagnose={diagnose} />
        </div>
      )}
      {call && (
        <Diagnostics key={call.actor.sessionId} opened={call} onBack={back} onDiagnose={diagnose} />
      )}
      {tab === "undeclared" && <UndeclaredList />}
      {tab === "model" && <ModelPane />}
    </Tabs>
  );
}
