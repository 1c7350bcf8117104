/** The value under `key`, which `create` makes if there is none yet. */
export function getOrCreate<Key, Value>(
  map: Pick<Map<Key, Value>, "has" | "get"> & { set: (key: Key, value: Value) => unknown },
  key: Key,
  create: () => Value,
): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as Value;
}
