// A table's row, and what a task came to, as cards.

import { el, tag } from "./dom.js";
import { calendarDay, listed, number, separated, t } from "./language.js";

export function valueText(value, kind) {
  if (Array.isArray(value)) return value.length ? listed(value) : t("none");
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  if (typeof value === "number") return number(value, Number.isInteger(value) ? 0 : 2);
  return kind === "date" && /^\d{4}-\d\d-\d\d$/.test(value) ? calendarDay(value) : value;
}

function valueList(task, values, attributes) {
  return el("dl", attributes, Object.entries(values).map(([name, value]) =>
    el("div", {}, el("dt", {}, el("bdi", {}, task.labelOf(name))), el("dd", {}, el("bdi", {}, valueText(value, task.kindOf(name)))))));
}

export const offerCard = (task, row) => valueList(task, row, { class: "values offer", "aria-label": t("offer") });

export const outcomeTag = ({ outcome, reference }) =>
  tag(separated(t(`outcome.${outcome ?? "open"}`), reference && t("reference", { reference })), outcome ?? "");

export function resultCard(line, finished, ...more) {
  const task = line.about(finished.task);
  return el("div", { class: "finished", "data-task": finished.task },
    el("div", { class: "row" }, line.tasks.length > 0 && el("strong", {}, el("bdi", {}, task.label)), outcomeTag(finished)),
    finished.result && valueList(task, finished.result, { class: "values" }),
    more);
}
