export { default } from "../streamed/loading";
