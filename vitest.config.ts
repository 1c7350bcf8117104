import { nodeConfig } from "./test/nodeConfig.ts";

// The tests that need nothing but Node. A .tsx file asks for jsdom in its first line.
export default nodeConfig({});
