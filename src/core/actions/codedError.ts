import type { ErrorCode, ReceiptError } from "../../../machines/receipt.js";

/** What the library's own actions throw when only the run can show that the arguments are wrong. */
export class CodedError extends Error {
  /** Without one, the call fails as it does for any other error. */
  readonly code: ErrorCode | undefined;
  readonly fields: Record<string, string> | undefined;
  /** What the app itself has said, of all that is in the message. */
  appReason: string | undefined;

  constructor(code: ErrorCode | undefined, message: string, fields?: Record<string, string>) {
    super(message);
    this.code = code;
    this.fields = fields;
  }

  toReceiptError(): ReceiptError | undefined {
    const { code, message, fields } = this;
    return code && { code, message, ...(fields && { fields }) };
  }
}

/** Says that the browser or the app rejected a form. With `fields`, the call is `FORM_INVALID`. */
export class Rejection extends CodedError {
  constructor(message: string, appReason?: string, fields?: Record<string, string>) {
    super(fields && "FORM_INVALID", message, fields);
    this.appReason = appReason;
  }
}

/** Says that a form's save was refused, although the form finds no fault with its values. */
export class RefusedSave extends Rejection {}
