import type { ReactNode } from "react";
import { Agent } from "./Agent";

export const metadata = { title: "Counter", icons: "data:," };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>
        <Agent>{children}</Agent>
      </body>
    </html>
  );
}
