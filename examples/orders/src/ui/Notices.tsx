import { createContext, type ReactElement, type ReactNode, useContext, useState } from "react";
import { copy } from "../copy.ts";
import "./overlays.css";

interface Notice {
  tone: "good" | "bad";
  title: string;
  text: string;
}

const NotifyContext = createContext<(notice: Notice) => void>(() => {});

export const useNotify = (): ((notice: Notice) => void) => useContext(NotifyContext);

/** Shows the latest outcome until it is dismissed: news of money should not fade away unread. */
export function Notices({ children }: { children: ReactNode }): ReactElement {
  const [notice, setNotice] = useState<Notice>();
  return (
    <NotifyContext.Provider value={setNotice}>
      {children}
      <div role="status">
        {notice && (
          <div className="notice" data-tone={notice.tone}>
            <strong>{notice.title}</strong>
            <button onClick={() => setNotice(undefined)}>{copy.dismiss}</button>
            <p>{notice.text}</p>
          </div>
        )}
      </div>
    </NotifyContext.Provider>
  );
}
