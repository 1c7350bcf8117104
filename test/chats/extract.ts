// Writes the recipes of docs/chats.md to ./recipes, where the tests and the type check find them.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { samplesIn } from "../docs/samples.ts";

const folder = new URL("recipes/", import.meta.url);
const page = readFileSync(new URL("../../docs/chats.md", import.meta.url), "utf8");

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const { file, code } of samplesIn(page)) writeFileSync(new URL(file, folder), code);
