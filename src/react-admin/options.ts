import {
  isObject,
  messageOf,
  propertiesOf,
  schemaOfParams,
  unknownKeyProblem,
  type UntypedFields,
} from "../core/host.js";
import type { ParamsSchema } from "../core/index.js";

/**
 * What the agent may read and write of one react-admin resource.
 *
 * @example
 * const orders: AdminResource = {
 *   fields: ["customer_id", "status"],
 *   references: { customer_id: "customers" },
 *   update: z.object({ status: z.enum(["paid", "shipped"]) }),
 * };
 */
export interface AdminResource {
  /** The only keys of a record that the agent sees, beside `id`. */
  fields: readonly string[];
  /** For a field that holds an id, the listed resource that it points to. */
  references?: Readonly<Record<string, string>>;
  /** Names a record in prompts and receipts. @default its `name`, `title`, `label` or `reference`, if listed */
  label?: (record: UntypedFields) => string;
  /** The values that `update_<resource>` may set. Each must be one of `fields`. */
  update?: ParamsSchema;
  /** The values that `create_<resource>` takes. */
  create?: ParamsSchema;
  /** Declares `delete_<resource>`. */
  delete?: boolean;
}

export type AdminResources = Readonly<Record<string, AdminResource>>;

const KEYS = ["fields", "references", "label", "update", "create", "delete"];
const LABEL_FIELDS = ["name", "title", "label", "reference"];

export function listedFields(
  { fields }: AdminResource,
  record: UntypedFields,
): Record<string, unknown> {
  return Object.fromEntries(
    fields.filter((name) => name !== "id").map((name) => [name, record[name] ?? null]),
  );
}

/** react-admin's own `recordRepresentation` is not used, because it may show a field that is not listed. */
export function labelOf({ label, fields }: AdminResource): AdminResource["label"] {
  const field = LABEL_FIELDS.find((name) => fields.includes(name));
  return label ?? (field ? (record) => String(record[field] ?? record.id) : undefined);
}

export function namesIn(schema: ParamsSchema): string[] {
  return Object.keys(propertiesOf(schemaOfParams(schema)));
}

export function resourcesProblem(resources: AdminResources): string | undefined {
  if (!isObject(resources)) return "`resources` must be an object with a key for each resource";
  return Object.keys(resources)
    .map((name) => problemOf(name, resources))
    .find(Boolean);
}

function problemOf(name: string, resources: AdminResources): string | undefined {
  const resource = resources[name];
  const place = `resources.${name}`;
  if (!Array.isArray(resource?.fields)) return `\`${place}.fields\` must be a list of names`;
  const wrongKey = unknownKeyProblem(resource, KEYS, ` in \`${place}\``);
  if (wrongKey) return wrongKey;

  const { fields, references = {} } = resource;
  const path = fields.find((field) => typeof field !== "string" || field.includes("."));
  if (path !== undefined) return `\`${place}.fields\` has "${path}". List only top-level keys`;
  if (typeof (resource.delete ?? false) !== "boolean") return `\`${place}.delete\` must be true`;
  for (const [field, target] of Object.entries(references)) {
    if (!fields.includes(field))
      return `\`${place}.references\` has "${field}", which is not one of its \`fields\``;
    if (!Object.hasOwn(resources, target))
      return `\`${place}.references\` points to "${target}", which is not one of the \`resources\``;
  }
  for (const key of ["update", "create"] as const) {
    try {
      const names = resource[key] === undefined ? [] : namesIn(resource[key]);
      const hidden = key === "update" && names.find((it) => it === "id" || !fields.includes(it));
      if (hidden)
        return `\`${place}.update\` has "${hidden}". Only one of its \`fields\`, apart from id, can be checked and undone`;
    } catch (thrown) {
      return messageOf(thrown).replace("`params`", `\`${place}.${key}\``);
    }
  }
  return undefined;
}
