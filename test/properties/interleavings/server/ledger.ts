/**
 * Every version that each row has had, and when. A row that does not exist has `undefined`.
 * `tick` gives a larger number each time, so no two events share a moment.
 */
export function createLedger(tick, rows) {
  const history = new Map(rows.map(({ id, version }) => [id, [{ at: 0, version }]]));
  const entriesOf = (id) => history.get(id) ?? [{ at: 0, version: undefined }];
  const versionOf = (id) => entriesOf(id).at(-1).version;

  return {
    versionOf,

    write(id, version) {
      if (version !== versionOf(id)) history.set(id, [...entriesOf(id), { at: tick(), version }]);
    },

    /** The versions that a row had from one moment to another, or to now. */
    versionsOf(id, from, to = Infinity) {
      const entries = entriesOf(id).filter(({ at }) => at <= to);
      return entries.slice(entries.findLastIndex(({ at }) => at <= from)).map((it) => it.version);
    },
  };
}
