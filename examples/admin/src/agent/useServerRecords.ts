import { useDataProvider } from "react-admin";
import { useResource } from "surehand/react";
import { copy } from "../copy.ts";

/** Lets the agent read one react-admin resource through the data provider. It sees only `names`. */
export function useServerRecords(type: string, names: string[]): void {
  const provider = useDataProvider();
  useResource({
    type,
    get: async (ids, { signal }) => (await provider.getMany(type, { ids, signal })).data,
    async find({ query, where, sort = "id", offset, limit }, { signal }) {
      const filter = Object.fromEntries(where.map((it) => [`${it.field}_${it.op}`, it.value]));
      const { data, total = NaN } = await provider.getList(type, {
        filter: { ...filter, q: query },
        sort: { field: sort.replace(/^-/, ""), order: sort.startsWith("-") ? "DESC" : "ASC" },
        pagination: { page: offset / limit + 1, perPage: limit },
        signal,
      });
      return { items: data, total };
    },
    label: ({ id, name, customer }) => name ?? copy.order(id, customer),
    fields: (item) => Object.fromEntries(names.map((name) => [name, item[name]])),
  });
}
