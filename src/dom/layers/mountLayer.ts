import { topModal } from "../modal.js";
import { OWN_UI } from "../ownUi.js";
import { adoptStyles } from "./adoptStyles.js";
import { joinFocusRing } from "./focusRing.js";
import { followNativeModal } from "./followNativeModal.js";
import { keepPanelFocus } from "./panelFocus.js";
import { shield } from "./shield.js";
import { stayExposed } from "./stayExposed.js";

export interface LayerOptions {
  css: string;
  /** A panel stays, and follows the app's modals. A prompt is brief, and turns modal itself. */
  purpose: "panel" | "prompt";
  /** Renders in a shadow root, which none of the app's CSS reaches. */
  isolated?: boolean | undefined;
}

export function mountLayer({ css, purpose, isolated }: LayerOptions): {
  container: HTMLElement;
  unmount: () => void;
} {
  const host = document.createElement("div");
  host.setAttribute(OWN_UI, purpose);
  host.style.cssText = "all: initial; position: absolute; z-index: auto";

  const container = document.createElement("div");
  container.className = "sh-ui";
  const shadow = isolated ? host.attachShadow({ mode: "open" }) : undefined;
  (shadow ?? host).append(container);
  document.body.append(host);

  const mounted = new AbortController();
  adoptStyles(shadow ?? document, css, mounted.signal);
  stayExposed(host, mounted.signal);
  joinFocusRing(container, mounted.signal);
  // A popover that is no modal also closes when the focus leaves, and may hold what the prompt asks about.
  const isShielded = (): boolean => purpose === "prompt" || topModal(document) !== undefined;
  shield(host, isShielded, mounted.signal);
  if (purpose === "panel") {
    followNativeModal(host, mounted.signal);
    keepPanelFocus(container, mounted.signal);
  }
  return {
    container,
    unmount() {
      mounted.abort();
      host.remove();
    },
  };
}
