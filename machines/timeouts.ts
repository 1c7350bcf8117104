/**
 * The deadlines of a call, in milliseconds, from 0 to 2³¹ − 1.
 *
 * @example
 * createExecutor({ timeouts: { expect: 5_000 } });
 */
export interface Timeouts {
  /** How long a person has to answer a prompt. @default 120_000 */
  confirm: number;
  /** How long `run` may take. It also bounds async validation, policy and fetching rows. @default 30_000 */
  run: number;
  /** How long the promised state may take, once the UI has committed. @default 2_000 */
  expect: number;
  /** The longest wait for the UI to commit. @default 250 */
  settle: number;
  /** How long an action's `outcome` may stay pending. @default 30_000 */
  outcome: number;
}

export const DEFAULT_TIMEOUTS: Timeouts = {
  confirm: 120_000,
  run: 30_000,
  expect: 2_000,
  settle: 250,
  outcome: 30_000,
};

/** Commits wake a wait at once. The poll is for state that changes without telling anyone. */
export const POLL_INTERVAL = 100;
