import { CodedError } from "./codedError.js";

/** Says that the browser or the app rejected a form. With `fields`, the call is `FORM_INVALID`. */
export class Rejection extends CodedError {
  constructor(message: string, fields?: Record<string, string>) {
    super(fields && "FORM_INVALID", message, fields);
  }
}
