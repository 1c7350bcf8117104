import { ToggleButton, ToggleButtonGroup } from "@mui/material";
import { type ReactNode, useState } from "react";
import { copy } from "../copy.ts";
import { type Mode, MODES, server } from "./server.ts";

/** Chooses how the server answers writes. */
export function ServerSwitch(): ReactNode {
  const [mode, setMode] = useState(server.mode);

  function choose(_: unknown, chosen: Mode | null): void {
    if (!chosen) return;
    server.setMode(chosen);
    setMode(chosen);
  }
  return (
    <ToggleButtonGroup
      exclusive
      size="small"
      color="primary"
      aria-label={copy.server}
      value={mode}
      onChange={choose}
      sx={{ bgcolor: "background.paper", mx: 1 }}
    >
      {MODES.map((it) => (
        <ToggleButton
          key={it}
          value={it}
          sx={{ textTransform: "none", py: 0.5, lineHeight: 1.15, wordBreak: "keep-all" }}
        >
          {copy.modes[it]}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
