export type Language = "en" | "zh";

/** One thing that a request asks for. `task` is a task as the person named it. */
export interface Step {
  tool: string;
  task?: string;
  input?: { text?: string; query?: string; action?: string };
}

type Rule = [patterns: Record<Language, string>, steps: (...quoted: string[]) => Step[]];

// A quoted text is tried first, so that a word such as "to" inside it stays part of it.
const TEXT = `(["“「].+?["”」]|.+?)`;

const COMPLETE_ALL = {
  en: "(?:(?:complete|finish) (?:them all|all|every(?:thing)?)(?: the| my)?(?: open)?(?: tasks?)?|mark (?:all|every(?:thing)?)(?: the| my)?(?: open)?(?: tasks?)?(?: as)? (?:completed?|done))",
  zh: "(?:[把将]?(?:所有|全部)的?(?:未完成的?)?(?:待办|任务)?都?标记?为已?完成|完成(?:所有|全部)的?(?:未完成的?)?(?:待办|任务)?|全部完成)",
};
const ADD = {
  en: `add(?: a(?: new)? task\\b| the task\\b| task\\b)?[: ] ?${TEXT}`,
  zh: `(?:添加|新增)(?:一[条个])?(?:待办|任务)?[:： ]? ?${TEXT}`,
};
const ANY_TASK = { en: "(?: a task| tasks)?", zh: "(?:待办|任务)?" };
const ONE_TASK = { en: ` ${TEXT}`, zh: ` ?${TEXT}` };
const completeAll: Step = { tool: "complete_open_tasks" };

const filterRule = (filter: string, en: string, zh: string): Rule => [
  {
    en: `show(?: only)?(?: the)? (?:${en})(?: tasks)?`,
    zh: `只?(?:显示|看)(?:${zh})的?(?:待办|任务)?`,
  },
  () => [{ tool: `show_${filter}` }],
];

/** Asks where a tool's control is. `object` is the pattern for what it is used on, in each language. */
const whereRule = (action: string, en: string, zh: string, object = ANY_TASK): Rule => [
  {
    en: `(?:where|how) (?:do|can) I (?:${en})${object.en}`,
    zh: `(?:在?哪[里儿]?|怎么|如何)(?:可以|能)?(?:${zh})${object.zh}`,
  },
  (task) => [{ tool: "point_at", input: { action }, ...(task && { task }) }],
];

const RULES: Rule[] = [
  [COMPLETE_ALL, () => [completeAll]],
  [
    {
      en: `${ADD.en},? (?:and then|and|then) ${COMPLETE_ALL.en}`,
      zh: `${ADD.zh}[,， ]? ?(?:然后再?|再|并且?)${COMPLETE_ALL.zh}`,
    },
    (text) => [{ tool: "add_task", input: { text } }, completeAll],
  ],
  [ADD, (text) => [{ tool: "add_task", input: { text } }]],
  [
    { en: `(?:delete|remove)(?: the task)? ${TEXT}`, zh: `删[除掉](?:待办|任务)? ?${TEXT}` },
    (task) => [{ tool: "delete_task", task }],
  ],
  [
    { en: `rename ${TEXT} to ${TEXT}`, zh: `[把将] ?${TEXT} ?(?:重命名|改名|改)[为成] ?${TEXT}` },
    (task, text) => [{ tool: "rename_task", task, input: { text } }],
  ],
  whereRule("add_task", "add", "添加|新增"),
  whereRule("search_tasks", "search", "搜索"),
  ...[ANY_TASK, ONE_TASK].flatMap((object) => [
    whereRule("delete_task", "delete|remove", "删[除掉]", object),
    whereRule("open_editor", "rename|edit", "重命名|编辑|修改", object),
  ]),
  [{ en: `where is ${TEXT}`, zh: `${TEXT} ?在哪[里儿]?` }, (task) => [{ tool: "point_at", task }]],
  filterRule("all", "all|everything", "全部|所有"),
  filterRule("open", "open", "未完成"),
  filterRule("completed", "completed|done", "已完成"),
  [
    {
      en: "what(?: is|['’]s)(?: still)? (?:open|left)",
      zh: "还?有(?:哪些|什么)(?:待办|任务)?(?:未完成|没完成|没做)",
    },
    () => [{ tool: "read_page", input: { query: "open" } }],
  ],
];

/** The steps of a request that the script knows. For any other there are none. */
export function understand(request: string): { language: Language; steps: Step[] } {
  const sentence = request.trim().replace(/\s+/g, " ");
  for (const [patterns, steps] of RULES) {
    for (const language of ["en", "zh"] as const) {
      const whole = new RegExp(`^(?:please |请|帮我)?${patterns[language]}[.!?。！？]?$`, "i");
      const match = whole.exec(sentence);
      if (match) return { language, steps: steps(...match.slice(1).map(unquote)) };
    }
  }
  return { language: /\p{Script=Han}/u.test(sentence) ? "zh" : "en", steps: [] };
}

function unquote(text: string): string {
  return text.replace(/^["“「](.*)["”」]$/, "$1");
}
