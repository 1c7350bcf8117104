// Whether a message looks like bad news or good news to a person.

type Tone = "red" | "green" | undefined;

// How libraries name a message's kind, as in `MuiAlert-colorError` or `data-type="error"`.
const KINDS = { red: /error|danger|destructive/i, green: /success/i };

/** The colour of the element's text, where it differs from that around it. */
export function toneOf(element: Element | null, around: Element): Tone {
  const { color } = getComputedStyle(element ?? around);
  return color === getComputedStyle(around).color ? undefined : toneOfColour(color);
}

/** The tone of an alert or a toast, by the name or the colours of the nearest box that has one. */
export function toneOfMessage({ parentElement }: Text, region: Element): Tone {
  // A toast's box is often the parent of its live region.
  const outermost = region.parentElement?.children.length === 1 ? region.parentElement : region;
  for (let box = parentElement; box && outermost.contains(box); box = box.parentElement) {
    const names = [...box.classList, ...Object.values(box.dataset)];
    // A class with a colon is one of Tailwind's, which applies only in some states.
    const has = (kind: RegExp): boolean =>
      names.some((it = "") => kind.test(it) && !it.includes(":"));
    const tone = has(KINDS.green) ? "green" : has(KINDS.red) ? "red" : undefined;
    const found = tone ?? toneOfColour(getComputedStyle(box).backgroundColor);
    if (found) return found;
  }
  return toneOf(parentElement, region.ownerDocument.body);
}

function toneOfColour(color: string): Tone {
  const [red = 0, green = 0, blue = 0] = channelsOf(color);
  if (red > 1.5 * Math.max(green, blue) && green - blue < red / 4) return "red";
  return green > 1.25 * red && green > blue ? "green" : undefined;
}

/** A colour such as `oklch(…)` is computed as it was written, so a canvas converts it. */
function channelsOf(color: string): Iterable<number> {
  if (!color.includes("(") || color.startsWith("rgb"))
    return color.match(/[\d.]+/g)?.map(Number) ?? [];
  const canvas = document.createElement("canvas").getContext("2d");
  if (!canvas) return [];
  canvas.fillStyle = color;
  canvas.fillRect(0, 0, 1, 1);
  return canvas.getImageData(0, 0, 1, 1).data;
}
