import { useEffect } from "react";
import { optionsProblem } from "../core/host.js";
import { useHost } from "./context.js";
import { withoutDataProps } from "./withoutDataProps.js";

/** Whether all props are known. If not, `onError` is told, since a throw would take the app down. */
export function useKnownProps(component: string, props: object, known: readonly string[]): boolean {
  const host = useHost();
  const problem = optionsProblem(withoutDataProps(props), known);
  useEffect(() => {
    if (problem) host.reportOnce(`<${component}> was given a wrong prop. ${problem}`);
  }, [host, component, problem]);
  return problem === undefined;
}
