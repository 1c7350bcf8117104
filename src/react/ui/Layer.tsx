import { type ReactElement, type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import { type LayerOptions, mountLayer } from "../../dom/layers/mountLayer.js";
import { useCommitEffect } from "../useCommitEffect.js";
import theme from "./theme.css?inline";

interface LayerProps extends Omit<LayerOptions, "css"> {
  css: string;
  children: ReactNode;
}

/** Renders our UI above the page, where an app's modal does not lock it out. Nothing on a server. */
export function Layer({ css, purpose, isolated, children }: LayerProps): ReactElement | null {
  const [container, setContainer] = useState<HTMLElement>();

  useCommitEffect(() => {
    const layer = mountLayer({ css: theme + css, purpose, isolated });
    setContainer(layer.container);
    return layer.unmount;
  }, [css, purpose, isolated]);

  return container ? createPortal(children, container) : null;
}
