// Vite's alias reaches only our own files. Packages such as Testing Library are loaded by Node, so
// both of Node's loaders are redirected too.
import Module, { register } from "node:module";
import { fileURLToPath } from "node:url";
import { FOLDER, REACT } from "./resolve.js";

register("./resolve.js", import.meta.url);

const paths = [fileURLToPath(FOLDER)];
const resolveFilename = Module._resolveFilename.bind(Module);
Module._resolveFilename = (request, parent, isMain, options) =>
  resolveFilename(request, parent, isMain, REACT.test(request) ? { paths } : options);
