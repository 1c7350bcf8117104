import { type Host, typeNameOf } from "../core/host.js";
import { type BuiltIn, builtInOf } from "../dom/builtIn.js";

/** Which of the library's own actions has this id, if any, and the type of the records that it changes. */
export function builtInAction(host: Host, id: string): (BuiltIn & { type: string }) | undefined {
  const [owner] = host.ownersOf(id);
  const mark = builtInOf(owner?.declared);
  const type = typeNameOf(owner?.declared.creates ?? owner?.declared.forRecords) ?? "";
  return mark && { ...mark, type };
}
