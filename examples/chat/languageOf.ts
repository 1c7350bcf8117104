/** A scripted model answers in the language of the request. */
export function languageOf(request: string): "en" | "zh" {
  // A request in English may still quote a Chinese note or name.
  return /^\s*(?:ORD-\d+\s*)?\p{Script=Han}/iu.test(request) ? "zh" : "en";
}
