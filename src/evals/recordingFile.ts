// Reads and writes the file of a recording.
import { RECORDING_LOCK } from "../../machines/evaluation.js";
import { isObject, messageOf } from "../core/host.js";
import { pageClock } from "../dom/waiting.js";
import type { RecordedCase } from "./replay.js";

const VERSION = 1;

/** It gives `undefined` if there is no such file. */
export async function readRecording(file: string): Promise<RecordedCase[] | undefined> {
  const { readFile } = await import("node:fs/promises");
  try {
    const stored: unknown = JSON.parse(await readFile(file, "utf8"));
    if (!isObject(stored) || stored.surehand !== "recording") throw new Error("it is no recording");
    if (stored.version !== VERSION) {
      throw new Error(`its version is ${String(stored.version)}, and only ${VERSION} is known`);
    }
    if (!isListOf(stored.cases, isCase)) throw new Error("it is damaged");
    return stored.cases as RecordedCase[];
  } catch (cause) {
    if (isObject(cause) && cause.code === "ENOENT") return undefined;
    throw new Error(`The recording ${file} cannot be read: ${messageOf(cause)}.`, { cause });
  }
}

/** Replaces the case that has this name, and keeps the others, which may be another evaluation's. */
export async function saveCase(file: string, fresh: RecordedCase, name: string): Promise<void> {
  const { mkdir, rename, rm, writeFile } = await import("node:fs/promises");
  const path = await import("node:path");
  await mkdir(path.dirname(file), { recursive: true });
  // The lock becomes the new file, so that a process which is stopped leaves the old one whole.
  const draft = await lock(file);
  try {
    const cases = (await readRecording(file)) ?? [];
    const index = cases.findIndex((it) => it.name === name || it.name === fresh.name);
    cases[index < 0 ? cases.length : index] = fresh;
    const stored = { surehand: "recording", version: VERSION, cases };
    await writeFile(draft, `${JSON.stringify(stored, null, 2)}\n`);
    await rename(draft, file);
  } catch (thrown) {
    await rm(draft, { force: true });
    throw thrown;
  }
}

/** Test files run in several processes, and two of them may save to one recording. */
async function lock(file: string): Promise<string> {
  const { writeFile } = await import("node:fs/promises");
  const draft = `${file}.lock`;
  for (let tries = 0; tries < RECORDING_LOCK.tries; tries++) {
    try {
      await writeFile(draft, "", { flag: "wx" });
      return draft;
    } catch (thrown) {
      if (!isObject(thrown) || thrown.code !== "EEXIST") throw thrown;
    }
    await new Promise((resolve) => pageClock.setTimeout(() => resolve(0), RECORDING_LOCK.poll));
  }
  throw new Error(
    `The recording cannot be saved. If no other evaluation is running, delete ${draft}.`,
  );
}

function isListOf(list: unknown, isItem: (item: Record<string, unknown>) => boolean): boolean {
  return Array.isArray(list) && list.every((item) => isObject(item) && isItem(item));
}

function isCase({ name, ask, runs }: Record<string, unknown>): boolean {
  const isReply = ({ text, calls }: Record<string, unknown>): boolean =>
    typeof text === "string" && isListOf(calls, (call) => typeof call.name === "string");
  const hasTexts = [name, ask].flat().every((it) => typeof it === "string");
  return (
    hasTexts &&
    isListOf(
      runs,
      ({ tools, laterTools, replies }) =>
        isObject(tools) && isObject(laterTools) && isListOf(replies, isReply),
    )
  );
}
