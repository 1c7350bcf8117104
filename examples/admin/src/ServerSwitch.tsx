import { ToggleButton, ToggleButtonGroup } from "@mui/material";
import { type ReactNode, useEffect, useState } from "react";
import { type Mode, MODES } from "../contract.ts";
import { copy } from "./copy.ts";

// Six stalled writes take all of a browser's connections, so the switch uses Vite's socket.
const socket = import.meta.hot;

/** Chooses how the server answers writes, for every tab. */
export function ServerSwitch(): ReactNode {
  const [mode, setMode] = useState<Mode | null>(null);
  useEffect(() => {
    socket?.on("admin:mode", setMode);
    socket?.send("admin:get-mode");
    return () => socket?.off("admin:mode", setMode);
  }, []);

  function choose(_: unknown, chosen: Mode | null): void {
    if (chosen) socket?.send("admin:set-mode", chosen);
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
