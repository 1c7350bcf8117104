// Every call here is meant to fail, with an error that names `desc`.
import { createExecutor } from "surehand";
import { useAgentTool, useElementTool, useFlow, useFormTool, usePages } from "surehand/react";

const description = "Save.";
const run = (): void => {};
const check = (): boolean => true;

createExecutor().register({ id: "save", description, run });

export function Component(): null {
  useAgentTool({ id: "save", description: "Save.", run });
  useAgentTool({ id: "save", desc: "Save.", run, expect: { description, check } });
  useElementTool({ id: "save", description });
  useFormTool({ id: "save", description });
  useFlow({ id: "save", description, steps: [] });
  usePages({ current: "/", open: run, pages: [{ path: "/", description }] });
  return null;
}
