import { toMessage } from "../../../machines/explain.js";
import type { ErrorCode, ReceiptError } from "../../../machines/receipt.js";
import type { Secrets } from "../secrets/secrets.js";

/** What the library's own actions throw when only the run can show that the arguments are wrong. */
export class CodedError extends Error {
  /** Without one, the call fails as it does for any other error. */
  readonly code: ErrorCode | undefined;
  readonly fields: Record<string, string> | undefined;

  constructor(code: ErrorCode | undefined, message: string, fields?: Record<string, string>) {
    super(message);
    this.code = code;
    this.fields = fields;
  }

  toReceiptError({ quote }: Secrets): ReceiptError | undefined {
    const { code, fields } = this;
    const message = toMessage([quote(this.message), "Correct the arguments and call again."]);
    return code && { code, message, ...(fields && { fields }) };
  }
}
