/**
 * For how many milliseconds after the person's click or key a control's change is still theirs. It
 * stands apart from the drivers' time-outs, because a page with only a prompt needs it too.
 */
export const GESTURE_TIMEOUT = 300;
