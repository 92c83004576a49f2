// The operator's view: its parts, each read again whenever something has been changed.

import { showWantedCorrections } from "./actions.js";
import { describeLine, operator } from "./api.js";
import { showCalls, showPending } from "./calls.js";
import { $, button, confirmed, el, fill, on, sentences } from "./dom.js";
import { t } from "./language.js";
import { showWords } from "./learning.js";
import { showMisses } from "./misses.js";
import { showPerformance } from "./performance.js";
import { showPolicy, showVersions } from "./policies.js";
import { chosenTask, offerTasks, query } from "./tasks.js";

let line;
let drawing = Promise.resolve();

/** One at a time, or a slow report could replace the one that was asked for after it. */
const inTurn = (draw) => (drawing = drawing.then(draw, draw));

export const showOperator = (described) => inTurn(() => showAll(described));

async function showAll(described) {
  line = described;
  offerTasks($("#task"), line, t("allTasks"));
  const accept = line.edit_waits && el("div", { class: "row end" }, button(t("acceptEdit"), acceptEdit));
  fill($("#notices"), line.notices.length > 0 && el("div", { class: "card attention" }, sentences(line.notices), accept));
  for (const forSlots of ["#misses", "#lessons", "#gain"]) $(forSlots).hidden = Boolean(line.actions);
  await Promise.all([
    showPerformance(),
    showPolicy(line),
    showVersions(line, refresh),
    showWords(line, refresh),
    showPending(line, refresh),
    showWantedCorrections(line, refresh),
    line.actions || showMisses(line, refresh),
    showCalls(line, refresh),
  ]);
}

const refresh = async () => showOperator(await describeLine());

async function acceptEdit() {
  if (await confirmed(t("acceptEdit"), t("acceptEditQuestion"), () => operator.post("operator/reload"))) await refresh();
}

on($("#refresh"), "click", refresh);
on($("#task"), "change", refresh);
on($("#period"), "change", () => inTurn(showPerformance));
on($("#outcome"), "change", () => inTurn(() => showCalls(line, refresh)));
on($("#export"), "click", async ({ currentTarget: pressed }) => {
  pressed.disabled = true;
  try {
    // A plain link could not carry the token.
    const href = URL.createObjectURL(await operator.file(`operator/corpus?${query({ task: chosenTask() })}`));
    el("a", { href, download: `${chosenTask() ?? "calls"}.jsonl.gz` }).click();
    URL.revokeObjectURL(href);
  } finally {
    pressed.disabled = false;
  }
});
