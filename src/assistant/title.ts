import { clip } from "../core/host.js";

const sentences = new Intl.Segmenter("en", { granularity: "sentence" });

/** The first sentence of an action's description. The rest tells the model how to use it. */
export function firstSentence(name: string, description: string | undefined): string {
  const [first] = sentences.segment(description ?? "");
  return clip(first?.segment.trim().replace(/[.。]$/, "") || name.replaceAll("_", " "), 120);
}
