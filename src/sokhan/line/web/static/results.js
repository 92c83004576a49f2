// A table's row, and what a task came to, as cards.

import { el, tag } from "./dom.js";
import { calendarDay, figures, listed, separated, t } from "./language.js";

export function valueText(value, kind, unit) {
  if (Array.isArray(value)) return value.length ? listed(value) : t("none");
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  if (typeof value === "number") return [value.toLocaleString(t("locale"), { maximumFractionDigits: 2 }), unit].filter(Boolean).join(" ");
  if (kind === "date" && /^\d{4}-\d\d-\d\d$/.test(value)) return calendarDay(value);
  return ["time", "digits", "code", "number"].includes(kind) ? figures(value) : value;
}

/** `rows` are {label, value, kind, unit}. */
export const valueList = (rows) =>
  el("dl", { class: "values" }, rows.map(({ label, value, kind, unit }) =>
    el("div", {}, el("dt", {}, el("bdi", {}, label)), el("dd", {}, el("bdi", {}, valueText(value, kind, unit))))));

export const rowsOf = (task, values) => Object.entries(values).map(([name, value]) => ({ ...task.partOf(name), value }));

/** In one line, for a list. A bare number or yes says nothing without its label. */
export const valueSummary = (task, values) =>
  separated(...rowsOf(task, values).map(({ label, value, kind, unit }) =>
    el("bdi", {}, typeof value === "string" || unit ? valueText(value, kind, unit) : `${label}: ${valueText(value)}`)));

export const offerCard = (task, row) => el("div", { class: "offer", role: "group", "aria-label": t("offer") }, valueList(rowsOf(task, row)));

export const outcomeTag = ({ outcome, reference }) =>
  tag(separated(t(`outcome.${outcome ?? "open"}`), reference && t("reference", { reference: figures(reference) })), outcome ?? "");

export function resultCard(line, finished, ...more) {
  const task = line.about(finished.task);
  return el("div", { class: "finished", "data-task": finished.task },
    el("div", { class: "row" }, line.tasks.length > 0 && el("strong", {}, el("bdi", {}, task.label)), outcomeTag(finished)),
    finished.result && valueList(rowsOf(task, finished.result)),
    more);
}
