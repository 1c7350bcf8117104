// The long run of the random interleavings, on React 19 and 18 side by side.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const CONFIGS = { 19: "vitest.config.ts", 18: "test/react18/vitest.config.ts" };
const TESTS = {
  page: "test/properties/interleavings.test.tsx",
  server: "test/properties/serverInterleavings.test.tsx",
  changes: "test/properties/changeInterleavings.test.tsx",
  requests: "test/properties/requestInterleavings.test.tsx",
  turns: "test/properties/turnInterleavings.test.tsx",
};
// React keeps some state between roots. A fresh process for each batch makes its seed replay exactly.
const BATCH_SIZE = 5_000;

const root = fileURLToPath(new URL("..", import.meta.url));
const { values: options } = parseArgs({
  options: {
    runs: { type: "string", default: "100000" },
    seed: { type: "string", default: "1" },
    react: { type: "string" },
    kind: { type: "string" },
  },
});

function positiveInteger(name: "runs" | "seed"): number {
  if (/^[1-9]\d*$/.test(options[name])) return Number(options[name]);
  throw new Error(`--${name} must be a whole number above 0, not "${options[name]}".`);
}

type Choice = [name: string, path: string];

/** The entry that an option names, or all of them. */
function choose(name: "react" | "kind", all: Record<string, string>): Choice[] {
  const chosen = Object.entries(all).filter(([key]) => (options[name] ?? key) === key);
  if (chosen.length > 0) return chosen;
  throw new Error(`--${name} must be ${Object.keys(all).join(" or ")}, not "${options[name]}".`);
}

/** Gives the test runner's output if the batch failed. */
async function runBatch(
  config: string,
  test: string,
  seed: number,
  runs: number,
): Promise<string | undefined> {
  const vitest = spawn(
    process.execPath,
    ["node_modules/vitest/vitest.mjs", "run", "--config", config, test],
    { cwd: root, env: { ...process.env, PROPERTY_SEED: `${seed}`, PROPERTY_RUNS: `${runs}` } },
  );
  let output = "";
  for (const stream of [vitest.stdout, vitest.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => (output += text));
  }
  const [exitCode] = await once(vitest, "close");
  return exitCode === 0 ? undefined : output;
}

async function runKind([version, config]: Choice, [kind, test]: Choice): Promise<void> {
  const total = positiveInteger("runs");
  const start = performance.now();
  for (let done = 0, seed = positiveInteger("seed"); done < total; seed++) {
    const runs = Math.min(BATCH_SIZE, total - done);
    const failure = await runBatch(config, test, seed, runs);
    if (failure !== undefined) {
      const replay = `npm run test:interleavings -- --react ${version} --kind ${kind} --seed ${seed} --runs ${runs}`;
      console.error(`${failure}\nReact ${version} failed. Replay it with: ${replay}`);
      process.exitCode = 1;
      return;
    }
    done += runs;
    const rate = Math.round(done / ((performance.now() - start) / 1_000));
    console.log(
      `React ${version}, ${kind}: ${done} of ${total} passed (seed ${seed}, ${rate} a second)`,
    );
  }
}

const kinds = choose("kind", TESTS);
await Promise.all(
  choose("react", CONFIGS).map(async (version) => {
    for (const kind of kinds) await runKind(version, kind);
  }),
);
