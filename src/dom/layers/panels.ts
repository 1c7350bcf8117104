/** The open panels, each with a way to move it to the other side of the window at once. */
export const openPanels = new Map<HTMLElement, () => void>();
