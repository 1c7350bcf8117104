import type { MouseEventHandler, ReactElement } from "react";

const PATHS = {
  close: "M4 4l8 8M12 4l-8 8",
  move: "M2.5 5h11L11 2.5M13.5 11h-11L5 13.5",
};

interface IconButtonProps {
  icon: keyof typeof PATHS;
  label: string;
  onClick: MouseEventHandler;
}

export function IconButton({ icon, label, onClick }: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      className="sh-icon"
      data-icon={icon}
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}
