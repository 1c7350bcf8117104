import Dialog from "@mui/material/Dialog";

export function MuiModal({ children }) {
  return (
    <Dialog open transitionDuration={0} aria-labelledby="settings">
      <h2 id="settings">Settings</h2>
      {children}
    </Dialog>
  );
}
