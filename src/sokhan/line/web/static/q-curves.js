// A table learner's Q values over calls, one state at a time.

import { lineChart } from "./charts.js";
import { el, field, fill, hint, option } from "./dom.js";
import { t } from "./language.js";

export function qCurvesChart(task, { calls, states }) {
  const describe = (marks) => marks.map((mark, slot) => t(`mark.${mark}`, { slot: task.slots[slot].label })).join(t("separator"));
  const plot = el("div");
  const draw = ({ marks, confirm, go_on }) => {
    const series = Object.entries(confirm).map(([slot, values]) => ({ name: t("confirmSlot", { slot: task.labelOf(slot) }), values }));
    series.push({ name: t(marks.includes(0) ? "askNext" : "goToGoal"), values: go_on });
    fill(plot, lineChart({ title: t("qCurves"), x: calls, xName: t("callsLearned"), series }));
  };
  const choice = el("select", { onchange: () => draw(states[choice.value]) },
    states.map(({ marks }, index) => option(index, describe(marks))));
  draw(states[0]);
  return [hint(t("qCurvesHint")), field(t("state"), choice), plot];
}
