// Finding calls, and taking a period's bookings away as a spreadsheet.

import { address, addressOf, callLink, choice, chosenTask, dayBox, filters, link, query, taskChoice } from "./address.js";
import { operator } from "./api.js";
import { button, download, el, field, hint, modal, table, tag } from "./dom.js";
import { figures, language, moment, separated, t } from "./language.js";
import { part, refresh } from "./parts.js";
import { questionText } from "./problems.js";
import { outcomeTag, valueSummary } from "./results.js";

const OUTCOMES = ["completed", "pending", "failed", "handed_off", "hung_up", "open"];

/** For going back to the very page of the list that a call was opened from. */
export let lastList = "#calls";

export function callsView(line) {
  const { asked } = address();
  const search = el("input", { name: "q", type: "search", value: asked.q, maxlength: 200, dir: "auto", placeholder: t("findHint"), autocomplete: "off" });
  lastList = location.hash;
  return [
    el("section", { class: "card", role: "search" }, filters(refresh,
      el("div", { class: "row find" }, field(t("findWhat"), search), el("button", {}, t("find"))),
      taskChoice(line),
      choice("outcome", t("outcome"), [["", t("anyOutcome")], ...OUTCOMES.map((name) => [name, t(`outcome.${name}`)])]),
      dayBox("since"),
      dayBox("until"))),
    part("calls", t("calls"), () => listOfCalls(line, asked)),
    el("div", { class: "row end" }, button(t("exportBookings"), () => exportBookings(), "quiet"), button(t("export"), exportCorpus, "quiet")),
  ];
}

async function listOfCalls(line, asked) {
  const { calls, more } = await operator.get(`operator/calls?${query(asked)}`);
  const { before, before_id: _, ...first } = asked;
  const older = more && addressOf("calls", { ...first, before: calls.at(-1).started, before_id: calls.at(-1).id });
  const where = asked.trouble && separated(line.about(asked.task).label, asked.question && questionText(line.about(asked.task), asked.question));
  return [
    asked.trouble && el("p", {}, tag(t(`trouble.${asked.trouble}`), "warn"), " ", where, " ", link(t("everyCall"), "#calls")),
    calls.length ? table(["started", "outcome", "caller", "whatFor"].map((key) => t(key)), calls.map((call) => row(line, call))) : hint(t(asked.q ? "noneFound" : "noCalls")),
    el("div", { class: "row end" }, before && link(t("newest"), addressOf("calls", first)), older && link(t("older"), older)),
  ];
}

function row(line, { id, started, outcome, verdict, caller, results, known, in_hand: inHand }) {
  const summary = (task, values, reference) =>
    el("p", {}, separated(reference && el("strong", {}, el("bdi", { dir: "ltr" }, figures(reference))), line.about(task).label, !line.actions && valueSummary(line.about(task), values)));
  return [
    callLink(moment(started), id),
    el("div", { class: "row" }, outcomeTag({ outcome }), verdict === false && tag(t("verdict.false"), "bad")),
    caller && el("bdi", { dir: "ltr" }, figures(caller)),
    [results.map((each) => summary(each.task, each.result, each.reference)), Object.keys(known ?? {}).length > 0 && el("div", { class: "hint" }, summary(inHand, known))],
  ];
}

const exportBookings = () => modal(t("exportBookings"), [hint(t("exportHint")), el("div", { class: "pairs" }, dayBox("since"), dayBox("until"))], {
  action: t("download"),
  submit: async (period) => download(await operator.file(`operator/bookings?${query({ ...period, task: chosenTask(), language: language() })}`), `${t("bookingsFile")}.xlsx`),
});

const exportCorpus = () => modal(t("export"), hint(t("corpusHint")), {
  action: t("download"),
  submit: async () => download(await operator.file(`operator/corpus?${query({ task: chosenTask() })}`), `${chosenTask() ?? "calls"}.jsonl.gz`),
});
