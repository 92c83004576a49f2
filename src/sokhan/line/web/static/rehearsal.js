// Simulated callers on a scratch copy of the learner, followed as they ring.

import { offerTasks } from "./address.js";
import { operator, SignedOut } from "./api.js";
import { lineChart } from "./charts.js";
import { $, card, el, fill, hint, on, pause } from "./dom.js";
import { changeList } from "./habits.js";
import { figures, number, percent, separated, t, typedFigures } from "./language.js";
import { qCurvesChart } from "./q-curves.js";
import { said } from "./server-words.js";

const POLL_MS = 250;

let line;
let following = 0;

export function showRehearsal(described) {
  line = described;
  offerTasks($("#rehearse").elements.task, line);
  const { calls } = $("#rehearse").elements;
  calls.value = figures(typedFigures(calls.value));
  return follow();
}

async function follow() {
  const mine = ++following;
  let shown;
  while (mine === following && !$("#learn").hidden) {
    const { rehearsal, error } = await operator.get("operator/rehearsal").catch((error) => ({ error }));
    if (error instanceof SignedOut) throw error;
    if (error) fill($("#rehearsal-status"), el("span", { class: "problem" }, t("deskLost")));
    else if (JSON.stringify(rehearsal) !== shown) show(rehearsal ?? { status: "none", curve: [] }); // a restart forgets it
    if (!error && rehearsal?.status !== "running") return;
    shown = JSON.stringify(rehearsal);
    await pause(error ? 4 * POLL_MS : POLL_MS);
  }
}

function show(rehearsal) {
  const { status, curve, calls, changes, q } = rehearsal;
  $("#rehearse button").ariaDisabled = status === "running";
  fill($("#rehearsal-status"), statusOf(rehearsal),
    status === "running" && el("progress", { max: calls, value: curve.at(-1)?.calls || null, "aria-label": t("calls") }));
  fill($("#rehearsal"), curve.length > 0 && [
    curveCard(rehearsal),
    status === "done" && card(t("copyLearned"), changeList(line.about(rehearsal.task), changes)),
    q && card(t("qCurves"), qCurvesChart(line.about(rehearsal.task), q)),
  ]);
}

function statusOf({ status, problem, curve, calls, rules }) {
  if (status === "failed") return el("span", { class: "problem", dir: "auto" }, said(problem));
  if (status === "none") return null;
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
    await operator.post("operator/rehearsal", { task: task.value || null, callers: callers.value, afresh, calls: Number(typedFigures(calls.value)) });
  } finally {
    await follow();
  }
});
