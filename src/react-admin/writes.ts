// The writes of one resource. Each goes straight to the data provider, with no undo bar.
import type { RaRecord } from "ra-core";
import { type Args, isFinal, isObject, messageOf, Rejection } from "../core/host.js";
import { type AdminAction, denial, mayDo } from "./access.js";
import { isListed } from "./filters.js";
import { getRecord } from "./getRecords.js";
import type { PendingSaves } from "./PendingSaves.js";
import { statusOf, type Table } from "./Table.js";

// What a browser sends to one host at a time over HTTP/1.1.
const REQUESTS_AT_ONCE = 6;

/** What a run returns while its request is under way. */
type Ticket = object;

export interface Writes {
  update: (id: string, values: Args, signal: AbortSignal) => Promise<Ticket>;
  delete: (id: string, signal: AbortSignal) => Promise<Ticket>;
  /** It gives only the id, because a result goes into the receipt. */
  create: (data: Args) => Promise<{ id: RaRecord["id"] }>;
  /** For a delete, this is the whole record that was deleted. */
  answerTo: (ticket: unknown) => Promise<RaRecord> | undefined;
}

export function createWrites(table: Table, saves: PendingSaves): Writes {
  const underWay = new Set<Promise<unknown>>();
  const answers = new WeakMap<Ticket, Promise<RaRecord>>();

  /** A bulk call has a few rows under way at a time. The others have not run yet, so Stop spares them. */
  async function start(signal: AbortSignal, write: () => Promise<RaRecord>): Promise<Ticket> {
    while (underWay.size >= REQUESTS_AT_ONCE) await Promise.race(underWay);
    signal.throwIfAborted();
    const answer = write();
    const done: Promise<unknown> = answer.catch(() => {}).then(() => underWay.delete(done));
    underWay.add(done);
    const ticket = {};
    answers.set(ticket, answer);
    return ticket;
  }

  /** The record as it is now. Many providers replace it whole, so nothing older may be sent back. */
  async function current(action: AdminAction, id: string): Promise<RaRecord> {
    const record = await getRecord(table, id).catch((thrown: unknown) => {
      // Without the original's status or wording, this is not taken for a write that may have arrived.
      throw new Error(
        `Nothing was sent, because the record could not be read (${messageOf(thrown)})`,
      );
    });
    if (!record) throw new Error(`The server has no ${table.name} "${id}"`);
    await requireAccess(action, record);
    if (saves.endOf(table.name, id))
      throw new Error("Nothing was sent, because the person has just saved this record themselves");
    return record;
  }

  async function requireAccess(action: AdminAction, record?: RaRecord): Promise<void> {
    if (!(await mayDo(table.app.auth, table.name, action, record)))
      throw new Error(denial(action, table.name));
  }

  async function send(method: "update" | "create" | "delete", params: Args): Promise<RaRecord> {
    try {
      return (await table.ask<RaRecord>(method, params)).data;
    } catch (thrown) {
      throw withFieldErrors(thrown, table, Object(params.previousData) as object);
    }
  }

  return {
    update: (id, values, signal) =>
      start(signal, async () => {
        const previousData = await current("edit", id);
        const given = Object.entries(values).filter(([, value]) => value !== undefined);
        const data = { ...previousData, ...Object.fromEntries(given) };
        return send("update", { id: previousData.id, data, previousData });
      }),
    delete: (id, signal) =>
      start(signal, async () => {
        const previousData = await current("delete", id);
        await send("delete", { id: previousData.id, previousData });
        return previousData;
      }),
    async create(data) {
      await requireAccess("create");
      return { id: (await send("create", { data }))?.id };
    },
    answerTo: (ticket) => answers.get(ticket as Ticket),
  };
}

/**
 * react-admin's forms read a server's validation errors from `body.errors`, by field. The whole
 * `record` was sent, and an error about one of its hidden fields may quote the value.
 */
function withFieldErrors(thrown: unknown, { app, options }: Table, record: object): unknown {
  const errors: unknown = (thrown as { body?: { errors?: unknown } }).body?.errors;
  if (!isObject(errors)) return thrown;

  function textOf(error: unknown): string {
    if (typeof error === "string") return app.translate(error, { _: error });
    const { message, args } = Object(error) as { message?: unknown; args?: object };
    if (typeof message === "string") return app.translate(message, { _: message, ...args });
    return typeof error === "object"
      ? Object.values(error ?? {})
          .map(textOf)
          .join(", ")
      : "invalid";
  }
  const fields: Record<string, string> = {};
  const reasons = Object.entries(errors).map(([field, error]) => {
    if (field === "root") return textOf(error);
    const [key = field] = field.split(".");
    if (key in record && !isListed(options, key)) return "a field that is not listed is invalid";
    return `${field}: ${(fields[field] = textOf(error))}`;
  });
  const message = [...new Set([(thrown as Error).message, ...reasons])].filter(Boolean).join("; ");
  const status = statusOf(thrown);
  return Object.keys(fields).length > 0 && (status === undefined || isFinal(status))
    ? new Rejection(message, message, fields)
    : Object.assign(new Error(message, { cause: thrown }), { status });
}
