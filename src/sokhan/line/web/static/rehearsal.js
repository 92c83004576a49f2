// Simulated callers on a scratch copy of the learner, followed as they ring.

import { operator } from "./api.js";
import { lineChart } from "./charts.js";
import { $, card, el, fill, hint, on, sentences } from "./dom.js";
import { number, percent, separated, t } from "./language.js";
import { qCurvesCard } from "./q-curves.js";
import { offerTasks } from "./tasks.js";

const POLL_MS = 250;

let line;
let following = 0;

export function showRehearsal(described) {
  line = described;
  offerTasks($("#rehearse").elements.task, line);
  return follow();
}

async function follow() {
  const mine = ++following;
  let shown;
  while (mine === following && !$("#learn").hidden) {
    const { rehearsal } = await operator.get("operator/rehearsal");
    if (rehearsal && JSON.stringify(rehearsal) !== shown) show(rehearsal);
    if (rehearsal?.status !== "running") return;
    shown = JSON.stringify(rehearsal);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

function show(rehearsal) {
  const { status, curve, calls, before, after, q } = rehearsal;
  $("#rehearse button").ariaDisabled = status === "running";
  fill($("#rehearsal-status"), statusOf(rehearsal),
    status === "running" && el("progress", { max: calls, value: curve.at(-1)?.calls || null, "aria-label": t("calls") }));
  fill($("#rehearsal"), curve.length > 0 && [
    curveCard(rehearsal),
    el("div", { class: "halves" }, card(t("before"), sentences(before)), after.length > 0 && card(t("after"), sentences(after))),
    q && qCurvesCard(line.about(rehearsal.task), q),
  ]);
}

function statusOf({ status, problem, curve, calls, rules }) {
  if (status === "failed") return el("span", { class: "problem", dir: "auto" }, problem);
  if (status === "running") return curve.length > 1 ? t("ringing") : t("compiling");
  const [first, last] = [curve[0], curve.at(-1)].map(({ test }) => number(test.score, 2));
  return el("strong", {}, t("rehearsed", { calls: number(calls), first, last, rules: number(rules.score, 2) }));
}

function curveCard({ task, callers, curve, calls, rules }) {
  const series = [
    { name: t("scratchCopy"), values: curve.map(({ test }) => test.score) },
    { name: t("startingRules"), values: curve.map(() => rules.score), dashed: true },
  ];
  const [first, last] = [curve[0].test, curve.at(-1).test];
  const change = (name, text) =>
    el("div", {}, el("dt", {}, t(name)), el("dd", {}, t("fromTo", { first: text(first), last: text(last) })));
  return card(separated(t("simulatedScore"), line.about(task).label),
    hint(t(`callers.${callers}`), ". ", t("testCallers", { calls: number(rules.calls) })),
    el("dl", { class: "changes" },
      change("score", (test) => number(test.score, 2)),
      change("success", (test) => percent(test.success, 1)),
      change("turns", (test) => number(test.turns / test.calls, 1))),
    lineChart({ title: t("simulatedScore"), x: curve.map((point) => point.calls), xEnd: calls, xName: t("callsLearned"), series }));
}

on($("#rehearse"), "submit", async (event) => {
  event.preventDefault();
  if ($("#rehearse button").ariaDisabled === "true") return;
  const { task, callers, start, calls } = event.target.elements;
  try {
    const afresh = start.value === "afresh";
    await operator.post("operator/rehearsal", { task: task.value || null, callers: callers.value, afresh, calls: calls.valueAsNumber });
  } finally {
    await follow();
  }
});
