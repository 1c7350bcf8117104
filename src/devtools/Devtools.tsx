import { type ReactElement, useEffect, useMemo, useState } from "react";
import { useExecutor } from "../react/context.js";
import { offerDiagnostics } from "../react/diagnosticsLink.js";
import { useKnownProps } from "../react/useKnownProps.js";
import { Dock } from "../ui/Dock.js";
import { withLabels } from "../ui/withLabels.js";
import { type DevtoolsLabels, devtoolsLabels, LabelsContext } from "./labels.js";
import { Panel, type View } from "./Panel.js";
import css from "./devtools.css?inline";

/**
 * The props of `<Devtools>`.
 *
 * @example
 * const props: DevtoolsProps = { defaultOpen: true, defaultTab: "chart" };
 */
export interface DevtoolsProps {
  /** Such as `devtoolsLabels.zh`. Missing ones are English. */
  labels?: Partial<DevtoolsLabels> | undefined;
  /** @default false */
  defaultOpen?: boolean | undefined;
  /** @default "actions" */
  defaultTab?: View["tab"] | undefined;
}

/**
 * A panel of the page's actions and calls. While closed it is one button, and does no work.
 *
 * @example
 * {import.meta.env.DEV && <Devtools />}
 */
export function Devtools(props: DevtoolsProps): ReactElement {
  const isValid = useKnownProps("Devtools", props, ["labels", "defaultOpen", "defaultTab"]);
  return <>{isValid && <DockedPanel {...props} />}</>;
}

function DockedPanel({
  labels: given,
  defaultOpen = false,
  defaultTab = "actions",
}: DevtoolsProps): ReactElement {
  const labels = useMemo(() => withLabels(devtoolsLabels.en, given), [given]);
  const [open, setOpen] = useState(defaultOpen);
  const [view, setView] = useState<View>({ tab: defaultTab });
  const executor = useExecutor();

  useEffect(
    () =>
      offerDiagnostics(executor, (call) => {
        setView({ tab: "recent", call });
        setOpen(true);
      }),
    [executor],
  );

  return (
    <Dock
      side="left"
      title={labels.title}
      labels={labels}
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
