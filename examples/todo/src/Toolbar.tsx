import type { ReactElement } from "react";
import { useElementTool } from "surehand/react";
import { copy } from "./copy.ts";

const FILTERS = ["all", "open", "completed"] as const;

export type Filter = (typeof FILTERS)[number];

interface ToolbarProps {
  filter: Filter;
  onFilter: (filter: Filter) => void;
  search: string;
  onSearch: (search: string) => void;
}

export function Toolbar({ filter, onFilter, search, onSearch }: ToolbarProps): ReactElement {
  const searchBox = useElementTool({
    id: "search_tasks",
    desc: copy.tools.search,
    expect: { desc: copy.tools.searched, check: ({ args }) => search === args.text },
  });

  return (
    <div className="toolbar">
      <div role="group" aria-label={copy.show}>
        {FILTERS.map((name) => (
          <FilterButton
            key={name}
            name={name}
            isOn={name === filter}
            onClick={() => onFilter(name)}
          />
        ))}
      </div>
      <input
        ref={searchBox}
        type="search"
        aria-label={copy.search}
        placeholder={copy.search}
        value={search}
        onChange={(event) => onSearch(event.target.value)}
      />
    </div>
  );
}

interface FilterButtonProps {
  name: Filter;
  isOn: boolean;
  onClick: () => void;
}

function FilterButton({ name, isOn, onClick }: FilterButtonProps): ReactElement {
  const label = copy.filters[name];
  const button = useElementTool({
    id: `show_${name}`,
    desc: copy.tools.filter(label),
    expect: { desc: copy.tools.filtered(label), check: () => isOn },
  });
  return (
    <button ref={button} type="button" aria-pressed={isOn} onClick={onClick}>
      {label}
    </button>
  );
}
