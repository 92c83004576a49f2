// Beside the chat: what the line believes, and why it acted.

import { $, el, fill, hint, tag } from "./dom.js";
import { listed, number, percent, t } from "./language.js";

export function showMind(line, mind, isOver) {
  const task = line.about(mind?.task);
  const isChoosing = line.tasks.length > 0 && !mind?.task;
  const beliefs = mind?.beliefs ?? line.slots.map(({ name }) => ({ slot: name, candidates: [] }));
  fill($("#beliefs"), el("dl", { class: "beliefs" },
    mind?.task && el("div", { id: "in-hand" }, el("dt", {}, t("inHand")), el("dd", {}, el("bdi", {}, task.label))),
    beliefs.map((belief) => beliefRow(task, belief))));
  if (!mind?.reasons.length) return fill($("#reasons"), hint(t(isOver ? "callOver" : "noReasonsYet")));
  const worded = mind.reasons.map(({ name, slots, chance }) =>
    el("li", {}, t(`reason.${name}`, { slots: listed(slots.map(task.labelOf)), chance: percent(chance) })));
  const policy = mind.policy == null ? t(isChoosing ? "byRouting" : "byRules") : t("byPolicy", { version: number(mind.policy) });
  const drawn = mind.probability < 1 && ` ${t("drawn", { chance: percent(mind.probability) })}`;
  fill($("#reasons"), el("ul", { class: "sentences" }, worded), hint(policy, drawn));
}

function beliefRow(task, { slot, candidates, confirmed, standing }) {
  const isLeftOut = standing === "absent" || standing === "declined";
  const rows = candidates.map(({ value, chance }) =>
    el("dd", {}, el("bdi", {}, value), el("meter", { value: chance, "aria-label": value }), el("span", {}, percent(chance))));
  const note = standing === "default" ? tag(t("standing.default")) : confirmed && !isLeftOut && tag(t("confirmed"), "good");
  return el("div", {},
    el("dt", {}, el("bdi", {}, task.labelOf(slot)), note),
    rows.length && !isLeftOut ? rows : el("dd", { class: "hint" }, t(isLeftOut ? `standing.${standing}` : "unknown")));
}
