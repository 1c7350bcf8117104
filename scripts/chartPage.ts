import type { AnyStateMachine } from "xstate";
import { drawInside, drawStages } from "./chartMermaid.ts";

export const CHART_PAGE = new URL("../docs/call-machine.md", import.meta.url);

const fence = (chart: string): string => `\`\`\`mermaid\n${chart}\n\`\`\``;

/** The page, with what stands between each pair of chart markers drawn afresh. */
export function withCharts(page: string, call: AnyStateMachine, flow: AnyStateMachine): string {
  const sections = {
    call: fence(drawStages(call.root)),
    stages: Object.values(call.root.states)
      .filter(({ type }) => type === "compound")
      .map((stage) => `### Inside \`${stage.key}\`\n\n${fence(drawInside(stage))}`)
      .join("\n\n"),
    flow: fence(drawInside(flow.root)),
  };
  return Object.entries(sections).reduce((text, [name, section]) => {
    const [open, close] = [`<!-- chart: ${name} -->`, "<!-- /chart -->"];
    const place = new RegExp(`${open}.*?${close}`, "s");
    if (!place.test(text)) throw new Error(`The page has no "${open}" followed by "${close}".`);
    return text.replace(place, () => `${open}\n\n${section}\n\n${close}`);
  }, page);
}
