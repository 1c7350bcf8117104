import { createExecutor } from "surehand";

export const executor = createExecutor();
