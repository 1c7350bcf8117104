export { createGateway, type GatewayOptions } from "./createGateway.js";
export { toToolSet } from "./toToolSet.js";
