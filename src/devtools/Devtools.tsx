import { type ReactElement, useMemo, useState } from "react";
import { Dock } from "../react/ui/Dock.js";
import { type DevtoolsLabels, devtoolsLabels, LabelsContext } from "./labels.js";
import { Panel, type View } from "./Panel.js";
import css from "./devtools.css?inline";

export interface DevtoolsProps {
  /** Such as `devtoolsLabels.zh`. Missing ones are English. */
  labels?: Partial<DevtoolsLabels> | undefined;
  /** @default false */
  defaultOpen?: boolean | undefined;
}

/** A panel of the page's actions and calls. While closed it is one button, and does no work. */
export function Devtools({ labels: given, defaultOpen = false }: DevtoolsProps): ReactElement {
  const labels = useMemo(() => ({ ...devtoolsLabels.en, ...given }), [given]);
  const [open, setOpen] = useState(defaultOpen);
  const [view, setView] = useState<View>({ tab: "actions" });

  return (
    <Dock
      side="left"
      title={labels.title}
      closeLabel={labels.close}
      css={css}
      isolated
      open={open}
      onOpenChange={setOpen}
    >
      <LabelsContext.Provider value={labels}>
        <Panel view={view} onViewChange={setView} />
      </LabelsContext.Provider>
    </Dock>
  );
}
