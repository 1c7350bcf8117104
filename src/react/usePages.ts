import { useEffect, useMemo, useTransition } from "react";
import { Navigation, type ReactTree } from "../dom/pages/Navigation.js";
import { openPage, type PagesOptions, pagesProblem } from "../dom/pages/openPage.js";
import { protectUnsaved } from "../dom/unsaved/atRisk.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { useHost } from "./context.js";
import { fallenBoundaries } from "./fiber.js";
import { useDeclaration } from "./useDeclaration.js";

const TREE: ReactTree = {
  fallenBoundaries: ({ landmark }) => fallenBoundaries(landmark?.current ?? null),
};

/**
 * Declares `open_page({ path })`, which opens one of the listed pages and succeeds once it has
 * loaded. Call it once, in a component that is mounted on every page.
 *
 * @example
 * usePages({
 *   current: useLocation().pathname,
 *   open: useNavigate(),
 *   pages: [{ path: "/orders/:id", desc: "One order", actions: ["refund_order"] }],
 * });
 */
export function usePages(options: PagesOptions): void {
  const host = useHost();
  const navigation = useMemo(() => new Navigation(host, TREE), [host]);
  const [isInTransition, startTransition] = useTransition();
  const problem = pagesProblem(options);

  useCommitEffect(() => {
    if (problem) host.reportOnce(`usePages: ${problem}`);
  }, [host, problem]);
  useCommitEffect(() => navigation.update(options.current, isInTransition));
  // Unlike a layout effect, this one is not cleaned up under a Suspense fallback.
  useEffect(() => navigation.mount(), [navigation]);
  useCommitEffect(() => protectUnsaved(host, document), [host]);
  useCommitEffect(() => navigation.expose(), [navigation]);
  useDeclaration(openPage(options, host, navigation, startTransition));
}
