import type { AnyStateNode } from "xstate";
import { callMachine } from "../../../machines/call.js";

/** What each state of the call chart does, by its path, such as `"confirm.prompting"`. */
type Descriptions = Record<string, string>;

const statesIn = (parent: AnyStateNode): AnyStateNode[] =>
  Object.values<AnyStateNode>(parent.states).flatMap((state) => [state, ...statesIn(state)]);

export const statesEn: Descriptions = Object.fromEntries(
  statesIn(callMachine.root).map(({ path, description = "" }) => [path.join("."), description]),
);

export const statesZh: Descriptions = {
  queued: "调用按顺序逐个进行。",
  lookup: "查找动作及其所在的行，并询问它是否可用。",
  validate: "用动作的 schema 解析参数。",
  policy: "询问应用的策略和动作的声明，以最严格的为准。",
  confirm: "等待用户决定。获批的调用会重新经过前面的阶段。",
  "confirm.matching": "在策略允许调用方读取的前提下，找出筛选条件选中的行。",
  "confirm.fetching": "从服务器获取所调用的行，以便在确认框中显示。",
  "confirm.prompting": "确认框已打开。用户的所有尝试共用一个时限。",
  "confirm.prompting.waiting": "等待用户批准、修改或拒绝。",
  "confirm.prompting.checkingEdit": "解析修改后的参数。无效的修改会退回给用户。",
  "confirm.closing": "等待确认框消失，以免它挡住要操作的元素。",
  run: "为页面拍下快照，然后把动作执行一次。",
  "run.awaitingWrites": "读取先等之前的写入结束，再重新经过前面的阶段。其他调用可以继续。",
  "run.fetching": "从服务器获取所调用的行在执行前的值。",
  "run.preparing": "确认动作仍然存在，并拍下第一张快照。",
  "run.running": "等待动作的 run 或对其元素的操作结束。有进展时重新计时。",
  "run.stepping": "执行流程的各个步骤。每一步都是独立的调用，有各自的时限。",
  "run.eachRow": "对多行逐一执行。每一行都是独立的调用，有各自的时限。",
  "run.handingOff": "由用户亲自完成，因此不执行任何操作，其他调用可以继续。",
  "run.handingOff.polling": "每次轮询时检查判据，看用户是否已经完成。",
  awaitExpect: "先让界面提交更新，再等待承诺的状态出现。",
  "awaitExpect.settling": "等待界面提交这次执行安排的全部更新。",
  "awaitExpect.fetching": "重新获取所调用的行，让判据看到服务器上的值。",
  "awaitExpect.watching": "页面每次变化时都检查判据，直到它成立或超时。",
  "awaitExpect.watching.polling": "每次轮询时也检查，以发现不经界面提交就改变的状态。",
  "awaitExpect.lastCheck": "时限已到，最后再检查一次判据。",
  diff: "再次为页面拍下快照并比较。执行过的调用都会经过这里。",
  "diff.settling": "让界面提交失败的执行或服务器的答复留下的更新。",
  "diff.fetching": "重新获取所调用的行，看服务器上有什么变化。",
  "diff.comparing": "把记录和状态与第一张快照比较。",
  "diff.awaitingOutcome": "等待服务器接受或拒绝这次更改。其他调用可以继续。",
  succeeded: "动作做到了它承诺的事。",
  failed: "回执会说明失败的原因，以及动作是否执行过。",
};
