import { ROWS } from "./scenario.ts";

/** The server's rows as a resource, whose `get` behaves as the scenario says. */
export function createResource({ server, paced, referee }, gets) {
  let count = 0;

  function read(ids) {
    return ids.map((id) => {
      const version = server.versionOf(id);
      return version === undefined ? null : { id, version };
    });
  }

  async function get(ids) {
    const { readPace, answerPace, answer } = gets[count++ % gets.length];
    const isSlow = [readPace, answerPace].includes("held");
    if (isSlow || ["rejects", "nonsense"].includes(answer)) referee.hindered();
    const items = await paced(readPace, () => read(answer === "withOthers" ? ROWS : ids));
    return paced(answerPace, () => {
      // Other rows in the place of a missing one are refused, like any answer that makes no sense.
      const isShort = ids.some((id) => !items.some((item) => item?.id === id));
      if (answer === "withOthers" && isShort) referee.hindered();
      if (answer === "rejects") throw new Error("Bad gateway");
      if (answer === "nonsense") return { items };
      if (answer === "withNulls") return items;
      const found = items.filter(Boolean);
      return answer === "reversed" ? found.toReversed() : found;
    });
  }

  return { type: "task", get, fields: ({ version }) => ({ version }) };
}
