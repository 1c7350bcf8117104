/**
 * For how many milliseconds after the person's click or key a control's change is still theirs. It
 * stands apart from the drivers' time-outs, because a page with only a prompt needs it too.
 */
export const GESTURE_TIMEOUT = 300;

/** For how many milliseconds after the person's own submit an error toast is the answer to it. */
export const TOAST_TIMEOUT = 10_000;

/** For how many milliseconds after a call the app may move the focus from a timer or after an animation. */
export const LATE_FOCUS_TIMEOUT = 3_000;
