/** Says that the browser or the app rejected a form. With `fields`, the call is `FORM_INVALID`. */
export class Rejection extends Error {
  readonly fields: Record<string, string> | undefined;

  constructor(message: string, fields?: Record<string, string>) {
    super(message);
    this.fields = fields;
  }
}

/** Says that the arguments turned out to be wrong while the action ran. The call is `INVALID_PARAMS`. */
export class InvalidArguments extends Error {}
