import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { createExecutor } from "surehand";
import { AgentProvider, ConfirmPrompt } from "surehand/react";

const executor = createExecutor();
const app = createElement(AgentProvider, { executor }, "rendered", createElement(ConfirmPrompt));
console.log(renderToString(app));
