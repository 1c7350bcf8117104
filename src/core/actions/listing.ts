import type { JsonObject } from "../../../machines/json.js";
import type { Access } from "../access/access.js";
import { withholdInTool, withholdReason } from "../access/tools.js";
import { NO_PARAMS } from "../args/schema.js";
import { sameJson } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { listRecords, listViews, recordIds } from "../records/list.js";
import { captureSlices } from "../records/slice.js";
import { captureState } from "../records/state.js";
import type { Runtime } from "../runtime.js";
import { type Directory, REASONS, resourceOf, whyUnavailable } from "./availability.js";
import { READ_PAGE, UNDO_CALL } from "./checkDeclaration.js";
import { type ActionKind, isRowAction, kindOf, recordTypeOf } from "./declaration.js";
import { inputSchemaOf } from "./inputSchema.js";
import type { ActionInfo, PageDescription, Tool } from "./listing.types.js";
import { actionOf, type Owner } from "./owner.js";
import type { Owners } from "./registry.js";

const MAX_REASON = 300;
const MAX_ROW = 60;

const UNDO_TOOL: Tool = {
  name: UNDO_CALL,
  description: "Undo an earlier call. Pass the `undo` of its result as callId.",
  inputSchema: { type: "object", properties: { callId: { type: "string" } }, required: ["callId"] },
};

/** What a listing of the page reads. */
export type Listed = Directory & Pick<Runtime, "scopes" | "secrets" | "history" | "limits">;

export function describePage(page: Listed): PageDescription {
  const slices = [...captureSlices(page).values()];
  const views = listViews(slices);
  const masked = <Value>(value: Value): Value =>
    !page.secrets.vault ? value : (page.secrets.toJson(value, Infinity).json as Value);
  return {
    actions: listActions(page),
    records: masked([...listRecords(slices)]),
    ...(views.length > 0 && { views: masked(views) }),
    state: masked(Object.fromEntries(captureState(page).values)),
    scopes: page.scopes?.list() ?? [],
  };
}

export function listActions(page: Listed): ActionInfo[] {
  return [...page.registry.actions.values()].map((owners) => describeAction(page, owners));
}

export function listTools(
  page: Listed,
  stable?: boolean,
  actions: ActionInfo[] = listActions(page),
  access?: Access,
): Tool[] {
  const readPage = describeAction(page, page.registry.get(READ_PAGE) as Owners);
  const tools = [...actions, readPage].map((action) => {
    const { id, description, reason, inputSchema } = withholdReason(page, action, access);
    const why = stable || reason === undefined ? "" : ` Unavailable now: ${reason}`;
    return withholdInTool(page, { name: id, description: description + why, inputSchema }, access);
  });
  // An action of the app's own may have that id.
  const canUndo = actions.some(({ undo }) => undo) && !page.registry.get(UNDO_CALL);
  return canUndo ? [...tools, UNDO_TOOL] : tools;
}

/** Calls `listener` whenever a caller would see other tools than before. */
export function watchTools(
  page: Listed & Pick<Runtime, "changes">,
  listener: () => void,
): () => void {
  const read = (): unknown =>
    listActions(page).map((it) => [
      it.id,
      it.description,
      it.kind,
      it.reason,
      it.inputSchema,
      it.undo,
    ]);
  let listed = read();
  return page.changes.on(() => {
    const before = listed;
    listed = read();
    if (!sameJson(listed, before)) listener();
  });
}

function describeAction(page: Listed, owners: Owners): ActionInfo {
  const first = owners.values().next().value as Owner;
  const action = actionOf(first);
  const type = recordTypeOf(action);
  const records = action.forRecords ? recordIds(page, type) : undefined;

  let inputSchema: JsonObject = NO_PARAMS;
  let reason: string | undefined;
  try {
    inputSchema = inputSchemaOf(action, { maxRows: page.limits.many });
    // The rows on the screen say nothing of those on the server.
    if (!resourceOf(page, action)) {
      reason = whyNoRowIsAvailable(
        page,
        records ?? owners.keys(),
        (row) => owners.get(row) ?? first,
      );
    }
  } catch (thrown) {
    reason = (page.reasons ?? REASONS).mistake(messageOf(thrown));
    page.reportOnce(`Action "${action.id}": ${messageOf(thrown)}`, thrown);
  }

  const { quote } = page.secrets;
  const element = first.element?.describe();
  return {
    id: action.id,
    description: quote(action.desc, Infinity),
    kind: strictestKind(owners),
    ...(element ?? { primitive: action.steps ? "flow" : "call", fidelity: "high" }),
    ...(element?.target && { target: quote(element.target) }),
    available: reason === undefined,
    ...(reason !== undefined && { reason: quote(reason, MAX_REASON) }),
    inputSchema,
    ...(isRowAction(action) && {
      template: { ...(type !== undefined && { type }), rows: records?.length ?? owners.size },
    }),
    ...(action.undo && { undo: true }),
  };
}

function whyNoRowIsAvailable(
  page: Listed,
  rows: Iterable<string | undefined>,
  ownerOf: (row: string | undefined) => Owner,
): string | undefined {
  const { reasons = REASONS } = page;
  let firstRow: string | undefined;
  let firstReason: string | undefined;
  let isShared = true;
  for (const row of rows) {
    // Only the first reason is listed, and naming a thousand elements is slow.
    const reason = whyUnavailable(page, ownerOf(row), row, firstReason !== undefined)?.detail;
    if (reason === undefined) return undefined;
    firstRow ??= row;
    firstReason ??= reason;
    isShared &&= reason === firstReason;
  }
  if (isShared) return firstReason ?? reasons.noRecord;
  const example = page.secrets.quote(firstRow as string, MAX_ROW, "record");
  return reasons.noneAvailable(example, firstReason as string);
}

function strictestKind(owners: Owners): ActionKind {
  let strictest: ActionKind = "read";
  for (const { declared } of owners.values()) {
    const kind = kindOf(declared);
    if (kind === "danger") return kind;
    if (kind === "write") strictest = kind;
  }
  return strictest;
}
