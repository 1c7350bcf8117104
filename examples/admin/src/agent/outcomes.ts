import type { UpdateParams } from "react-admin";

type Save = Partial<UpdateParams>;

// The key is the very object that is saved, so two saves of one order cannot be confused.
const pending = new WeakMap<object, (error: unknown) => void>();

/** Settles when the server answers the save of `data`, or when the person undoes it. */
export function outcomeOf(data: object): Promise<void> {
  const outcome = new Promise<void>((resolve, reject) => {
    pending.set(data, (error) => (error ? reject(error) : resolve()));
  });
  // Nothing awaits the outcome of a save that the person made.
  outcome.catch(() => {});
  return outcome;
}

/** For `useUpdate`. Its `onSuccess` is no use here, as it is called before the request is sent. */
export const reportOutcomes = {
  onSettled: (_: unknown, error: unknown, { data = {} }: Save) => pending.get(data)?.(error),
  onUndo: ({ data = {} }: Save) => pending.get(data)?.(new Error("The person pressed Undo")),
};
