import {
  type AnyAction,
  type Args,
  fieldTimeout,
  type Host,
  messageOf,
  type Submitting,
} from "../../core/host.js";
import type { Timeouts } from "../../core/index.js";
import { quote } from "../drivers/refusal.js";
import type { Run } from "../primitives/hand.js";
import { fillForm } from "./fillForm.js";
import type { FormOptions } from "./formDeclaration.js";
import { type FormField, nameOfOwner } from "./formFields.js";
import { layoutOf } from "./layout.js";
import { NOT_SUBMITTED } from "./submission.js";
import { submitForm } from "./submitForm.js";
import { signsOfWork } from "./work.js";

/** A declared form. It is read again at each step, since filling it in may replace its elements. */
interface Target {
  host: Host;
  form: () => HTMLFormElement | undefined;
  fields: () => FormField[];
}

interface FormCall {
  args: Args;
  run: Run;
  submitting: Submitting;
  timeouts: Timeouts;
  warn: (warning: string) => void;
}

/** Carries out a form tool's call, and gives its data. */
export async function fillAndSubmit(
  declared: FormOptions & AnyAction,
  target: Target,
  { args, run, submitting, timeouts, warn }: FormCall,
): Promise<unknown> {
  const { host, fields } = target;
  const { sensitive = [], record, submit, expect, kind } = declared;
  const first = target.form() as HTMLFormElement;
  const [unfilled, earlierWork] = [layoutOf(first), signsOfWork(first)];

  const { record: _row, ...withoutRow } = args;
  const submission = {
    host,
    run,
    submitting,
    timeouts,
    unfilled,
    hasExpect: expect !== undefined,
    nameOf: (element: Element) => nameOfOwner(fields(), element),
    warn: kind === "read" ? undefined : warn,
  };
  const filling = {
    form: first,
    fields,
    sensitive,
    run,
    patience: fieldTimeout(timeouts),
    submission,
  };
  const { shows, submitted } = await fillForm(
    filling,
    record === undefined ? args : withoutRow,
  ).catch((cause: unknown) => {
    throw new Error(`${NOT_SUBMITTED} ${messageOf(cause)}`, { cause });
  });
  const data = Object.keys(shows).length > 0 ? { shows } : undefined;
  await submitted?.awaitAnswer();
  if (submitted?.unset.length) {
    throw new Error(
      `The form submitted itself when its code was complete, without ${quote(submitted.unset)}`,
    );
  }
  if (submitted || submit === false) return data;

  const form = target.form();
  if (!form) throw new Error(`${NOT_SUBMITTED} It left the page while it was being filled in`);
  await submitForm({ ...submission, form }, earlierWork);
  return data;
}
