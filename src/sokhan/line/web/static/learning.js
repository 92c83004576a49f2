// What is on trial and what came of earlier trials, and the words that the line has learned.

import { operator } from "./api.js";
import { $, button, confirmed, el, fill, hint, table, tag } from "./dom.js";
import { moment, number, percent, separated, signed, t } from "./language.js";
import { chosenTask, query } from "./tasks.js";

const TONES = { promoted: "good", recovered: "good", withdrawn: "warn", alarm: "bad" };
const MOST_WORDS = 200;

export function showTrials(line, trials, rulings) {
  const running = trials.map(({ task, version, best, share, displaced, calls, best_calls: rival, gain, error }) => {
    const places = { version: number(version), best: number(best), share: percent(share) };
    const soFar = gain != null && t("trialSoFar", { gain: signed(gain), error: number(error, 2), calls: number(calls), rival: number(rival) });
    return el("p", {}, separated(line.about(task).label, t(displaced ? "trialDisplaced" : "trialRunning", places)), " ", soFar);
  });
  const rows = rulings.map(({ task, created, kind, version, why }) => [[
    el("div", { class: "row" }, tag(t(`ruling.${kind}`), TONES[kind]), t("versionN", { version: number(version) })),
    el("small", { class: "hint" }, separated(line.about(task).label, moment(created))),
    el("small", { class: "hint note", lang: "en", dir: "auto" }, why),
  ]]);
  fill($("#trials > div"), running.length ? running : hint(t("noTrial")), rows.length > 0 && table([t("rulings")], rows));
}

export async function showWords(line, refresh) {
  const { words } = await operator.get(`operator/words?${query({ task: chosenTask() })}`);
  const isOdds = ({ kind }) => kind === "popularity" || kind === "pair";
  const rows = words.toSorted((a, b) => isOdds(a) - isOdds(b)).slice(0, MOST_WORDS).map((lesson) => {
    const { id, task, kind, slot, beside, value, weight, serving } = lesson;
    const about = line.about(task);
    const places = { words: lesson.words, value: value ?? t("anyOtherValue"), slot: about.labelOf(slot), beside: about.labelOf(beside), task: about.label };
    const sentence = t(`lesson.${kind}`, { ...places, weight: kind === "horizon" ? number(weight) : isOdds(lesson) ? number(weight, 2) : percent(weight) });
    const remove = async () => {
      if (await confirmed(t("removeLesson"), t("removeLessonQuestion"), () => operator.erase(`operator/words/${id}?${query({ task })}`))) await refresh();
    };
    return [
      [el("div", { class: "sentence" }, sentence), el("small", { class: "hint" }, separated(about.label, t(serving ? "serving" : "ruling.trial")))],
      el("div", { class: "row end" }, button(t("removeLesson"), remove)),
    ];
  });
  fill($("#lessons > div"),
    hint(t(rows.length ? "lessonsHint" : "noLessons", { shown: number(rows.length), all: number(words.length) })),
    rows.length > 0 && table([t("lesson"), el("span", { class: "unseen" }, t("actions"))], rows));
}
