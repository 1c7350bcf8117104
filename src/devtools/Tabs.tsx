import { type KeyboardEvent, type ReactElement, type ReactNode, useId } from "react";

interface TabsProps<Tab extends string> {
  label: string;
  tabs: Record<Tab, string>;
  selected: Tab;
  onSelect: (tab: Tab) => void;
  children: ReactNode;
}

export function Tabs<Tab extends string>({
  label,
  tabs,
  selected,
  onSelect,
  children,
}: TabsProps<Tab>): ReactElement {
  const id = useId();
  const names = Object.keys(tabs) as Tab[];

  function move(event: KeyboardEvent<HTMLElement>): void {
    const at = names.indexOf(selected);
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const index = (to + names.length) % names.length;
    onSelect(names[index] as Tab);
    event.currentTarget.parentElement?.querySelectorAll("button")[index]?.focus();
  }

  return (
    <>
      <div className="sh-tabs" role="tablist" aria-label={label}>
        {names.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`${id}-${name}`}
            aria-selected={name === selected}
            aria-controls={`${id}-panel`}
            tabIndex={name === selected ? 0 : -1}
            onClick={() => onSelect(name)}
            onKeyDown={move}
          >
            {tabs[name]}
          </button>
        ))}
      </div>
      <div
        key={selected}
        className="sh-tabpanel"
        role="tabpanel"
        id={`${id}-panel`}
        aria-labelledby={`${id}-${selected}`}
        tabIndex={0}
      >
        {children}
      </div>
    </>
  );
}
