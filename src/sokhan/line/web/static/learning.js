// What the line has learned and what that gained, what is on trial, and undoing any of it.

import { wantedCorrections } from "./actions.js";
import { chosenTask, filters, periodChoice, query, taskChoice } from "./address.js";
import { operator } from "./api.js";
import { button, confirmed, el, hint, table, tag } from "./dom.js";
import { changeList } from "./habits.js";
import { moment, number, percent, separated, signed, t } from "./language.js";
import { part, refresh } from "./parts.js";
import { gain } from "./performance.js";
import { policyInWords, qCurves, readVersions, rollBack, versionList } from "./policies.js";
import { said } from "./server-words.js";

const TONES = { promoted: "good", recovered: "good", withdrawn: "warn", alarm: "bad" };
const MOST_WORDS = 200;

export const learningView = (line) => [
  filters(refresh, taskChoice(line), periodChoice()),
  line.actions && part("wanted", t("wanted"), () => wantedCorrections(line)),
  part("learned", t("learned"), () => learned(line)),
  !line.actions && part("gain", t("gain"), gain),
  el("div", { class: "halves" }, part("words", t("policyDoes"), () => policyInWords(line)), !line.actions && part("lessons", t("lessons"), () => lessons(line))),
  el("div", { class: "halves" }, part("trials", t("trials"), () => trials(line)), part("versions", t("versions"), () => versionList(line))),
  Object.assign(part("q-curves", t("qCurves"), () => qCurves(line)), { hidden: true }),
];

async function learned(line) {
  const { learned: steps } = await operator.get(`operator/learned?${query({ task: chosenTask() })}`);
  const item = ({ task, version, since, created, gain: points, error, calls, rival_calls: rival, changes, words }) => {
    const versions = { version: number(version), since: number(since) };
    const listing = changes ? changeList(line.about(task), changes, words > 0 && t("newWords", { words: number(words) })) : hint(t("prunedChanges"));
    const gained = created && t("gained", { gain: signed(points), error: number(error, 2), calls: number(calls), rival: number(rival), ...versions });
    return el("li", {},
      el("div", {},
        el("h3", {}, separated(line.about(task).label, created ? [moment(created), t("separator"), t("versionN", versions)] : t("sinceTheStart"))),
        gained && el("p", {}, gained),
        created && changes?.length > 3 ? el("details", {}, el("summary", {}, t("changesN", { changes: number(changes.length) })), listing) : listing),
      el("div", { class: "row end" }, changes && button(t(created ? "undo" : "undoAll"), () => rollBack(since, task))));
  };
  return steps.length ? el("ul", { class: "items" }, steps.map(item)) : hint(t("nothingLearned"));
}

async function trials(line) {
  const { trials: onTrial, rulings } = await readVersions();
  const running = onTrial.map(({ task, version, best, share, displaced, calls, best_calls: rival, gain: points, error }) => {
    const places = { version: number(version), best: number(best), share: percent(share) };
    const soFar = points != null && t("trialSoFar", { gain: signed(points), error: number(error, 2), calls: number(calls), rival: number(rival) });
    return el("p", {}, separated(line.about(task).label, t(displaced ? "trialDisplaced" : "trialRunning", places)), " ", soFar);
  });
  const rows = rulings.map(({ task, created, kind, version, why }) => [[
    el("div", { class: "row" }, tag(t(`ruling.${kind}`), TONES[kind]), t("versionN", { version: number(version) })),
    el("small", { class: "hint" }, separated(line.about(task).label, moment(created))),
    el("small", { class: "hint note" }, said(why)),
  ]]);
  return [running.length ? running : hint(t("noTrial")), rows.length > 0 && table([t("rulings")], rows, t("rulings"))];
}

async function lessons(line) {
  const { words } = await operator.get(`operator/words?${query({ task: chosenTask() })}`);
  const isOdds = ({ kind }) => kind === "popularity" || kind === "pair";
  const rows = words.toSorted((a, b) => isOdds(a) - isOdds(b)).slice(0, MOST_WORDS).map((lesson) => {
    const { id, task, kind, slot, beside, value, weight, serving } = lesson;
    const about = line.about(task);
    const places = { words: lesson.words, value: value ?? t("anyOtherValue"), slot: about.labelOf(slot), beside: about.labelOf(beside), task: about.label };
    const sentence = t(`lesson.${kind}`, { ...places, weight: kind === "horizon" ? number(weight) : isOdds(lesson) ? number(weight, 2) : percent(weight) });
    const remove = async () => {
      if (await confirmed(t("remove"), t("removeLessonQuestion"), () => operator.erase(`operator/words/${id}?${query({ task })}`))) await refresh();
    };
    return [
      [el("div", { class: "sentence" }, sentence), el("small", { class: "hint" }, separated(about.label, t(serving ? "serving" : "ruling.trial")))],
      el("div", { class: "row end" }, button(t("remove"), remove)),
    ];
  });
  return [
    hint(t(rows.length ? "lessonsHint" : "noLessons", { shown: number(rows.length), all: number(words.length) })),
    rows.length > 0 && table([t("lesson"), el("span", { class: "unseen" }, t("actions"))], rows),
  ];
}
