// Stored calls: the list, each one's transcript, and those whose backend has not answered.

import { correction } from "./actions.js";
import { operator } from "./api.js";
import { $, bubble, button, confirmed, el, fill, hint, modal, table, tag } from "./dom.js";
import { moment, number, percent, separated, t } from "./language.js";
import { outcomeTag, resultCard, valueText } from "./results.js";
import { chosenTask, query } from "./tasks.js";

const tasksNote = (line, names) =>
  line.tasks.length > 0 && el("small", { class: "hint" }, separated(...names.map((name) => el("bdi", {}, line.about(name).label))));

/** Each of a line's tasks has its own version. */
function policyText({ policy, policies }) {
  if (policy == null) return t("startingRules");
  const version = Object.keys(policies ?? {}).length > 1 ? policies[chosenTask()] : policy;
  return version ? t("versionN", { version: number(version) }) : t("learnedPolicies");
}

/** `pages` holds the query of each page that led here, for going back. */
export async function showCalls(line, refresh, pages = [{}]) {
  const asked = query({ ...pages.at(-1), outcome: $("#outcome").value, task: chosenTask() });
  const { calls, more } = await operator.get(`operator/calls?${asked}`);
  const rows = calls.map((call) => [
    button(moment(call.started), () => showTranscript(line, call.id, refresh), "link"),
    [outcomeTag(call), call.verdict === false && tag(t("verdict.false"), "bad"), tasksNote(line, call.tasks)],
    number(call.turns),
    number(call.score),
    policyText(call),
  ]);
  const older = () => showCalls(line, refresh, [...pages, { before: calls.at(-1).started, before_id: calls.at(-1).id }]);
  fill($("#calls > div"),
    calls.length ? table(["started", "outcome", "turns", "score", "policy"].map((key) => t(key)), rows) : hint(t("noCalls")),
    el("div", { class: "row end" },
      pages.length > 1 && button(t("newer"), () => showCalls(line, refresh, pages.slice(0, -1))),
      more && button(t("older"), older)));
}

async function listen(call, turn) {
  const context = new AudioContext();
  const wav = await operator.file(`operator/calls/${call}/audio/${turn}`);
  const source = new AudioBufferSourceNode(context, { buffer: await context.decodeAudioData(await wav.arrayBuffer()) });
  source.onended = () => context.close();
  source.connect(context.destination);
  source.start();
}

/** A name or a code comes with many readings, of which the likeliest says enough. */
const isRivalReading = (act, acts) => ["spelt", "said"].includes(act.kind) && acts.find(({ slot }) => slot === act.slot) !== act;

function actText({ kind, slot, value }) {
  if (!slot) return kind;
  return value == null ? `${kind} ${slot}` : `${kind} ${slot}=\u2068${valueText(value)}\u2069`;
}

function turnBubbles({ heard, confidence, acts, said, action, probability }, listenButton) {
  const understood = acts.filter((act) => !isRivalReading(act, acts)).map(actText).join(", ");
  const note = separated(el("bdi", {}, understood || t("notUnderstood")), confidence != null && number(confidence, 2), listenButton);
  return [
    (heard != null || acts.length > 0) && bubble("caller", heard, note),
    bubble("line", said, separated(el("bdi", {}, action), probability < 1 && percent(probability))),
  ];
}

function verdictRow(call, result, refresh) {
  const verdict = el("span", { class: "hint", role: "status" }, result.verdict != null && t(`verdict.${result.verdict}`));
  const judge = (right) => button(t(`judge.${right}`), async () => {
    await operator.post(`calls/${call}/verdict`, { right, number: result.number });
    fill(verdict, t(`verdict.${right}`));
    await refresh();
  });
  return el("div", { class: "row" }, judge(true), judge(false), verdict);
}

async function showTranscript(line, id, refresh) {
  const { call, turns, audio, results, actions = [] } = await operator.get(`operator/calls/${id}`);
  const bubbles = (turn) => [
    turnBubbles(turn, audio.includes(turn.number) && button(t("listen"), () => listen(id, turn.number))),
    actions.filter((taken) => taken.turn === turn.number).map((taken) => correction(line, id, taken, refresh)),
  ];
  const erase = async ({ target }) => {
    if (!(await confirmed(t("erase"), t("eraseQuestion"), () => operator.erase(`calls/${id}`)))) return;
    target.closest("dialog").close();
    await refresh();
  };
  await modal(t("transcript"), [
    hint(outcomeTag(call), " ", separated(moment(call.started), policyText(call), el("code", {}, id))),
    turns.length ? el("div", { class: "dialogue", tabindex: 0 }, turns.map(bubbles)) : hint(t("expired")),
    results.map((result) => resultCard(line, result, result.outcome === "completed" && verdictRow(id, result, refresh))),
    el("div", { class: "row" }, button(t("erase"), erase, "danger small")),
  ]);
}

export async function showPending(line, refresh) {
  const pending = (await operator.get("operator/pending")).pending.filter(({ task }) => [null, task].includes(chosenTask()));
  const settle = (call, submission, status) => button(t(`settle.${status}`), async () => {
    const submit = () => operator.post(`calls/${call}/settle`, { status, number: submission });
    if (await confirmed(t(`settle.${status}`), t(`settleQuestion.${status}`), submit)) await refresh();
  });
  const rows = pending.map(({ call, task, number: submission, created, attempts, problem }) => [
    [button(moment(created), () => showTranscript(line, call, refresh), "link"), tasksNote(line, [task])],
    number(attempts),
    el("bdi", {}, problem),
    el("div", { class: "row end" }, settle(call, submission, "accepted"), settle(call, submission, "refused")),
  ]);
  $("#pending").hidden = !pending.length;
  const headings = [t("submitted"), t("attempts"), t("problem"), el("span", { class: "unseen" }, t("actions"))];
  fill($("#pending > div"), hint(t("pendingHint")), table(headings, rows));
}
