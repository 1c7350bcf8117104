import { type ReactElement, useEffect, useEffectEvent, useState } from "react";
import { MAX_SEARCH } from "../../contract.ts";

const TYPING_PAUSE = 250;

interface SearchBoxProps {
  label: string;
  value: string;
  onSearch: (search: string) => void;
}

export function SearchBox({ label, value, onSearch }: SearchBoxProps): ReactElement {
  const [draft, setDraft] = useState(value);
  const [followed, setFollowed] = useState(value);
  // The back button and an agent change the search too.
  if (value !== followed) {
    setFollowed(value);
    setDraft(value);
  }

  const search = useEffectEvent(onSearch);
  useEffect(() => {
    if (draft === value) return;
    const timer = setTimeout(() => search(draft), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [draft, value]);

  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={MAX_SEARCH}
      value={draft}
      onChange={(event) => setDraft(event.target.value)}
    />
  );
}
