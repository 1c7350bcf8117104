/** Build plugins add `data-*` props to every component, so those are not the author's mistakes. */
export function withoutDataProps<Props extends object>(props: Props): Props {
  return Object.fromEntries(
    Object.entries(props).filter(([name]) => !name.startsWith("data-")),
  ) as Props;
}
