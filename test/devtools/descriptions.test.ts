import { devtoolsLabels } from "surehand/devtools";
import { callMachine } from "surehand/machines";
import { expect, test } from "vitest";

const statesIn = ({ states = {} }, prefix = "") =>
  Object.entries(states).flatMap(([key, state]) => [
    [prefix + key, state.description],
    ...statesIn(state, `${prefix}${key}.`),
  ]);
const states = statesIn(callMachine.config);

test("every state has an English description, which is the chart's own", () => {
  expect(states.filter(([, description]) => !description)).toEqual([]);
  expect(Object.entries(devtoolsLabels.en.states)).toEqual(states);
});

test("every state has a Chinese description, and no other state has one", () => {
  expect(devtoolsLabels.zh.states).toEqual(
    Object.fromEntries(states.map(([path]) => [path, expect.stringMatching(/\p{Script=Han}/u)])),
  );
});

test("every state has a Chinese name", () => {
  const keys = states.map(([path]) => path.split(".").at(-1));
  expect(keys.filter((key) => !devtoolsLabels.zh.stateNames[key])).toEqual([]);
});
