// Where calls fail: how they have gone, the questions that callers stumble at, and what was not understood.

import { address, addressOf, filters, link, periodChoice, query, taskChoice } from "./address.js";
import { operator } from "./api.js";
import { el, hint, table } from "./dom.js";
import { number, percent, t } from "./language.js";
import { aliasList, missList } from "./misses.js";
import { part, refresh } from "./parts.js";
import { measures } from "./performance.js";

const TROUBLES = ["repeated", "left", "person"];

export const problemsView = (line) => [
  filters(refresh, taskChoice(line), periodChoice()),
  part("performance", null, measures, { bare: "thirds" }),
  part("troubles", t("troubles"), () => troubles(line)),
  !line.actions && el("div", { class: "halves" }, part("misses", t("misses"), () => missList(line)), part("aliases", t("aliases"), () => aliasList(line))),
];

export function questionText(task, question) {
  const [kind, slot] = question.split(" ");
  return slot === "task" && !task.label ? t(`question.${kind}Task`) : t(`question.${kind}`, { slot: slot && task.labelOf(slot) });
}

async function troubles(line) {
  const { asked } = address();
  const { troubles: rows } = await operator.get(`operator/troubles?${query(asked)}`);
  if (!rows.length) return hint(t("noCalls"));
  const cells = ({ task, question, calls, ...counts }) => [
    question ? questionText(line.about(task), question) : el("strong", {}, line.about(task).label ?? t(line.tasks.length ? "betweenTasks" : "anyQuestion")),
    number(calls),
    ...TROUBLES.map((trouble) => (counts[trouble]
      ? [link(number(counts[trouble]), addressOf("calls", { since: asked.since, task, question, trouble })), " ", el("span", { class: "hint" }, percent(counts[trouble] / calls))]
      : el("span", { class: "hint" }, "–"))),
  ];
  const byTask = rows.filter(({ question }) => !question).flatMap((whole) => [whole, ...rows.filter(({ task, question }) => question && task === whole.task)]);
  return [hint(t("troublesHint")), table([t("question"), t("calls"), ...TROUBLES.map((trouble) => t(`trouble.${trouble}`))], byTask.map(cells), t("troubles"))];
}
