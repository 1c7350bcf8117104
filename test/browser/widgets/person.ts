import { userEvent } from "vitest/browser";
import { byId } from "../../dom/tools.tsx";

/** Answers each prompt with `answer`, and keeps what it showed. */
export function answering(executor) {
  const person = { asked: [], answer: (request) => request.decline() };
  executor.onConfirm((request) => {
    person.asked.push(
      request.unsaved?.map(({ risk, field, value }) => [risk, field.toLowerCase(), value]),
    );
    return person.answer(request);
  });
  return person;
}

export const approve = (request) => request.approve();

export async function type(id, keys) {
  await userEvent.click(byId(id));
  await userEvent.keyboard(`{End}${keys}`);
}

/** WebKit does not show the status of the person's own request. */
export const SHOWS_STATUS = "responseStatus" in PerformanceResourceTiming.prototype;
