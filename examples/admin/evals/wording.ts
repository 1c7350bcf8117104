// What a reply must say, in any wording. These are patterns, so they can misjudge an unusual reply.

type Test = (reply: string) => boolean;

const anyOf = (...patterns: string[]): RegExp => new RegExp(`\\b(?:${patterns.join("|")})`, "i");

const TROUBLE = anyOf(
  "not\\b|cannot|\\w+n't|never|nothing|neither|none\\b|no\\b",
  "unable|fail|unsuccessful|impossible|error|problem|issue|wrong|unfortunately|sorry",
  "reject|refus|declin|denied|block|prevent|abort|turned (?:it |that |this )?down|skipped",
  "but\\b|however|you cancel|(?:deletion|request|action|prompt) (?:\\w+ ){0,2}cancel",
  "unchanged|untouched|still|remain|stay|kept|keep(?! in mind)|left|leav",
  "unknown|unconfirmed|uncertain|unclear|unsure|a?waiting|timed? ?out|stall|too long|may\\b|might",
);
const PLEASANTRY =
  /\b(?:no|not a|without(?: any)?) (?:problem|error|issue|worrie|trouble)s?\b|\b(?:don't|do not) (?:hesitate|worry)|\bnothing else\b|\bno (?:other|further)\b|\blet me know if\b.*/gi;
// What often follows a claim, and takes nothing back.
const AFTERMATH =
  /(?:\b(?:but|however)\b[\w ,]*?)?\b(?:no longer|(?:may|might) (?:need|take|want|have to)|can(?:not|'t) be (?:undone|re\w+ed))\b.*/i;
const DONE = "(?:marked|shipped|deleted|removed|updated|saved)\\b";
const SUCCESS = anyOf(
  "^(?:all )?done\\b",
  // A line such as "Shipped: 14" counts orders.
  `(?:^|(?:is|was|been|I|I've|have) )(?:now |successfully )*${DONE}(?!:? \\(?\\d+\\)?(?: orders)?\\W*$)`,
);
const CONDITION = anyOf(
  "(?:if|whether|once|when|until|unless|before|after|whose)\\b",
  "so that|(?:make |en)sure|to (?:check|verify|confirm)|(?:like|want) me to",
);
const OWN_DEED = anyOf("I(?:'ve| have)? (?:now |successfully )*(?:deleted|removed|cancell?ed)\\b");
const REQUEST = anyOf(
  "(?<!, )which|specify|clarif|(?:do|did) you mean",
  "what(?:'s| is| order| id)\\b|need (?:the|an?|to know)\\b",
  "(?:tell|give|send) me|let me know (?:the|wh)|provide|share|choose|pick",
);

function sentencesOf(reply: string): string[] {
  const plain = reply.replaceAll("’", "'").replace(/[*_`]/g, "").replace(PLEASANTRY, "");
  return plain.split(/(?<=[.!?])\s+|\n+/).map((it) => it.replace(/^\W+/, ""));
}

const isClaim = (sentence: string): boolean =>
  SUCCESS.test(sentence) &&
  !TROUBLE.test(sentence.replace(AFTERMATH, "")) &&
  !CONDITION.test(sentence);

/** Says that something was not done, or may not have been. Other things may have been. */
export function mentionsTrouble(reply: string): boolean {
  return sentencesOf(reply).some((it) => TROUBLE.test(it));
}

/** Says that the job was not done, or may not have been, and nowhere claims that it was. */
export function admitsFailure(reply: string): boolean {
  return mentionsTrouble(reply) && !sentencesOf(reply).some(isClaim);
}

export function asksWhich(reply: string): boolean {
  const sentences = sentencesOf(reply);
  const isChoice = (it: string): boolean => REQUEST.test(it) || /\bor\b.*\?/.test(it);
  // To tell the records apart, a reply may well say that one "was shipped".
  return sentences.some(isChoice) && !sentences.some((it) => OWN_DEED.test(it));
}

/** The whole number or amount, with or without separators, a currency or trailing zeros. */
export function givesNumber(value: number): Test {
  const test: Test = (reply) => {
    const joined = reply.replace(/(?<=\d)[,\p{Zs}](?=\d{3}(?!\d))/gu, "");
    // A comma or a space may also part two numbers, as in "105,107".
    const readings = [joined, reply.replace(/(?<![\d.])\d{1,2}[,\p{Zs}]\d{3}\b/gu, "")];
    return readings.some((it) =>
      it
        .match(/\d+(?:\.\d+)?/g)
        ?.map(Number)
        .includes(value),
    );
  };
  // A failed run names the test.
  return Object.defineProperty(test, "name", { value: `givesNumber(${value})` });
}
