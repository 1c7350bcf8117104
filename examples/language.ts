// The address decides, and then the browser's languages in their order of preference.
const wanted = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];

export const language =
  wanted.map((tag) => tag.toLowerCase().split("-")[0]).find((it) => it === "en" || it === "zh") ??
  "en";

export function namePage(title: string): void {
  document.documentElement.lang = language;
  document.title = `${title} · Surehand`;
}
