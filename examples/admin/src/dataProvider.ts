import simpleRestProvider from "ra-data-simple-rest";
import { fetchUtils, type Identifier } from "react-admin";
import { language } from "../../language.ts";

/** The server words its refusals in the page's language. */
const fetchJson: typeof fetchUtils.fetchJson = (url, options = {}) => {
  const headers = new Headers(options.headers);
  headers.set("Accept-Language", language);
  return fetchUtils.fetchJson(url, { ...options, headers });
};

export const dataProvider = {
  ...simpleRestProvider("/api", fetchJson),
  async refund(id: Identifier, code: string): Promise<void> {
    const url = `/api/orders/${encodeURIComponent(id)}/refund`;
    await fetchJson(url, { method: "POST", body: JSON.stringify({ code }) });
  },
};
