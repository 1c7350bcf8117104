export { exposeToWebMCP } from "./expose.js";
