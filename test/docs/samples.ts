const FENCE = /^( *)(`{3,})(\w*) *(.*)\n([^]*?)^\1\2$/gm;

/**
 * The marked code blocks of a page. After the language, `test` marks a test file, and
 * `file=Name.tsx` a module that the page's other blocks import as `./Name`.
 */
export function samplesIn(markdown) {
  return Array.from(markdown.matchAll(FENCE)).flatMap((match) => {
    const [, , , language, mark, code] = match;
    if (!mark) return [];
    const line = markdown.slice(0, match.index).split("\n").length;
    const isTest = mark === "test";
    const file = isTest ? `line-${line}.${language}` : /^file=(\w+\.\w+)$/.exec(mark)?.[1];
    // A misspelt mark would otherwise leave its sample untested.
    if (!file) throw new Error(`Line ${line}: "${mark}" is no mark. Use test or file=Name.tsx.`);
    // Padded, so that a failure's line number is the one in the page.
    return [{ file, line, isTest, code: "\n".repeat(line) + code }];
  });
}
