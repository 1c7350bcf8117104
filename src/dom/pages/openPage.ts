import {
  type AnyAction,
  type Args,
  type Host,
  simpleParams,
  unknownKeyProblem,
  type Warn,
} from "../../core/host.js";
import type { ParamsSchema } from "../../core/index.js";
import { builtIn } from "../builtIn.js";
import { giveUpEdits, hasUnsavedWork } from "../unsaved/atRisk.js";
import type { Navigation } from "./Navigation.js";
import { isPattern, type Page, pathProblem } from "./paths.js";

export interface PagesOptions {
  /** The router's current path, such as `location.pathname`. It may include the query. */
  current: string;
  /** The router's function that navigates. If it returns a promise, the call waits for it. */
  open: (path: string) => unknown;
  pages: readonly Page[];
  /** What the prompt says if a form has unsaved changes, in place of its `leavePage` label. */
  unsavedSummary?: string;
  /** How long a page may take to load, in milliseconds. Defaults to `timeouts.run`. */
  timeout?: number;
}

export const UNSAVED = "Leave this page? Your unsaved changes will be lost.";

const KEYS = ["current", "open", "pages", "unsavedSummary", "timeout"];

/** The declaration of `open_page`. */
export function openPage(
  options: PagesOptions,
  host: Host,
  navigation: Navigation,
  startTransition: (work: () => void) => void,
): AnyAction {
  const { open, pages, unsavedSummary = UNSAVED, timeout = host.page.timeouts.run } = options;
  const problem = pagesProblem(options);
  return {
    ...builtIn({ name: "openPage", leavesPage: true, unsavedSummary: options.unsavedSummary }),
    id: "open_page",
    desc: "Open a page of the app.",
    params: pathParams(problem ? [] : pages),
    available: () => problem ?? true,
    // A getter, because typing into a form need not render the component that declares this.
    get confirm() {
      return hasUnsavedForm(host) && "always";
    },
    summary: ({ path }) => (hasUnsavedForm(host) ? unsavedSummary : `Open ${String(path)}`),
    // Next.js navigates in a transition and returns nothing, so only that transition shows its end.
    run(args, { callId }) {
      // A form that stays on the screen keeps the values whose loss the person has just approved.
      if (hasUnsavedForm(host)) giveUpEdits();
      startTransition(() =>
        navigation.start(args as { path: string }, pages, callId, () => open(args.path as string)),
      );
    },
    expect: {
      desc: "The page is open and has loaded",
      check: ({ args }, warn?: Warn) =>
        navigation.check(args as { path: string }, timeout, warn as Warn),
      timeout,
    },
  };
}

function pathParams(pages: readonly Page[]): ParamsSchema<Args> {
  const list = pages
    .map(
      ({ path, desc, actions }) =>
        `${path} (${desc})${actions?.length ? ` has the tools ${actions.join(", ")}` : ""}`,
    )
    .join("; ");
  const description = `Pages: ${list}`;
  const text = simpleParams({ path: { type: "string", description } }, ["path"])["~standard"];
  return {
    "~standard": {
      ...text,
      validate(input) {
        const { path } = input as Args;
        const message = typeof path === "string" && pathProblem(path, pages);
        return message ? { issues: [{ path: ["path"], message }] } : text.validate(input);
      },
    },
  };
}

export function hasUnsavedForm({ page }: Host): boolean {
  if (hasUnsavedWork()) return true;
  return page.registry.owners().some(({ element }) => element?.hasUnsavedChanges?.());
}

/** Why `open_page` is unavailable with these options. */
export function pagesProblem(options: PagesOptions): string | undefined {
  const { current, open, pages } = options;
  const wrongKey =
    unknownKeyProblem(options, KEYS) ??
    (Array.isArray(pages) ? pages : [])
      .map((page, index) =>
        unknownKeyProblem(page, ["path", "desc", "actions"], ` in \`pages[${index}]\``),
      )
      .find(Boolean);
  if (wrongKey) return wrongKey;
  if (typeof current !== "string") return "`current` must be a string, such as location.pathname";
  if (typeof open !== "function") return "`open` must be a function that navigates to a path";
  if (!Array.isArray(pages) || pages.length === 0) return "`pages` must list at least one page";
  const index = pages.findIndex((page?: Page) => !isPattern(page?.path) || !page?.desc);
  if (index >= 0)
    return `\`pages[${index}]\` needs a \`desc\`, and a \`path\` such as "/orders/:id"`;
  const wrong = pages.findIndex(
    ({ actions = [] }: Page) =>
      !Array.isArray(actions) || actions.some((id) => typeof id !== "string"),
  );
  return wrong < 0 ? undefined : `\`pages[${wrong}].actions\` must be a list of action ids`;
}
