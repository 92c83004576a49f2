// A policy's habits, and changes in them, in plain words.

import { el, hint } from "./dom.js";
import { listed, number, percent, t } from "./language.js";

const CHECKS = ["ask_again", "confirm", "echo"];
const list = (items) => el("ul", { class: "sentences" }, items.map((item) => el("li", {}, item)));

/** How sure the line must be of a value, for it to check that way. */
function when(figures) {
  const parts = figures?.stretches.map(([low, high]) =>
    t(`sure.${low ? (high < 1 ? "between" : "above") : high < 1 ? "below" : "always"}`, { low: percent(low), high: percent(high) }));
  return parts ? listed(parts) : t("sure.never");
}

function inWords(task, kind, about, figures) {
  const labels = (names) => listed(names.map(task.labelOf));
  const slot = about && labels([about].flat());
  if (CHECKS.includes(kind)) return t(`habit.${kind}`, { slot, when: when(figures) });
  if (kind === "opening") return t(figures.slots.length ? "habit.opening" : "habit.openingDefaults", { slots: labels(figures.slots) });
  if (kind === "state") {
    const state = listed([...about].map((mark, place) => t(`mark.${mark}`, { slot: task.slots[place]?.label })));
    const move = figures.confirms ? "confirms" : about.includes("0") ? "asks" : "finishes";
    return t(`habit.state.${move}`, { state, slot: figures.confirms && task.labelOf(figures.confirms), share: percent(figures.share) });
  }
  if (figures.counts) {
    const named = (name) => (kind === "times_given" ? t(`given.${name}`) : task.labelOf(name));
    return t(`habit.${kind}`, { counts: listed(Object.entries(figures.counts).map(([name, count]) => `${named(name)} (${number(count)})`)) });
  }
  const shares = { missed: percent(figures.missed), wrong: percent(figures.wrong), share: percent(figures.share, 1) };
  return t(figures.again ? "habit.actionTwice" : `habit.${kind}`, { ...figures, ...shares, slot, act: about });
}

/** Slots that are treated alike share a sentence. */
export function habitList(task, habits) {
  const likeness = ({ kind, figures }, place) => ([...CHECKS, "keypad", "unchecked"].includes(kind) ? JSON.stringify([kind, figures]) : place);
  const groups = Map.groupBy(habits.filter(({ kind }) => !["heading", "states"].includes(kind)), likeness);
  return list([...groups.values()].map(([{ kind, about, figures }, ...others]) =>
    inWords(task, kind, others.length ? [about, ...others.map((other) => other.about)] : about, figures)));
}

export function changeList(task, changes, ...more) {
  const items = changes.map(({ kind, about, before, after, heard }) => {
    const words = (figures) => figures && inWords(task, kind, about, figures);
    const earlier = CHECKS.includes(kind) ? before ? `${when(before)}.` : t("didNot") : words(before) ?? t("didNot");
    const now = words(after) ?? (CHECKS.includes(kind) ? t(`stopped.${kind}`, { slot: task.labelOf(about) }) : t("stopped", { habit: words(before) }));
    const why = heard && t("because", { wrong: percent(heard.wrong), missed: percent(heard.missed) });
    return [now, el("small", { class: "hint" }, (after || CHECKS.includes(kind)) && t("earlier", { earlier }), " ", why)];
  });
  const all = [...items, ...more.filter(Boolean)];
  return all.length ? list(all) : hint(t("noChanges"));
}
