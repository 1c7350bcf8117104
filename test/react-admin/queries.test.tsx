// @vitest-environment jsdom
import { cleanup } from "@testing-library/react";
import { expect, test } from "vitest";
import { LONG, SHORT } from "../properties/queries/cases.ts";
import { checkQueries, FIELDS } from "../properties/queries/check.ts";
import { UNHURRIED } from "../properties/settings.ts";
import { mountAdmin } from "./app.tsx";
import { SERVERS } from "./servers.ts";

test.each(SERVERS)(
  "a query through %s is answered rightly, or refused for a formatted value",
  UNHURRIED,
  async (_, start) => {
    const { answered } = await checkQueries(40, [...SHORT, ...LONG], async (items) => {
      const { provider } = await start({ orders: JSON.parse(JSON.stringify(items)) });
      const { call } = await mountAdmin({ provider, resources: { orders: { fields: FIELDS } } });
      return { call, close: cleanup };
    });
    expect(answered).toBeGreaterThan(0);
  },
);
