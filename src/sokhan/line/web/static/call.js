// One call, at its own address: what it came to, what was said, and the chat with its visitor if it has one.

import { correction } from "./actions.js";
import { link } from "./address.js";
import { operator } from "./api.js";
import { settleButtons } from "./attention.js";
import { lastList } from "./calls.js";
import { bubble, button, confirmed, el, hint, modal, newKey, pause, tag, toast } from "./dom.js";
import { handOffActions, handOffSummary, phoneNumber } from "./hand-offs.js";
import { journalTable } from "./journal.js";
import { clock, hasLabel, isolated, listed, moment, number, percent, separated, t } from "./language.js";
import { part, refresh } from "./parts.js";
import { outcomeTag, resultCard, rowsOf, valueList, valueText } from "./results.js";

const POLL_MS = 1500;
const VALUED = ["inform", "said", "spelt", "unplaced", "mention"];

export function callView(line, id) {
  const read = () => operator.get(`operator/calls/${id}`);
  let stored = read();
  const again = async () => {
    stored = read();
    await refresh();
  };
  const card = (name, content, how) => part(name, t(name), async () => content(await stored), how);
  const unlessGone = (content) => (told) => (told ? content(told) : null);
  const also = (name, content, how) => part(name, t(name), async () => unlessGone(content)(await stored.catch(() => null)), how);
  const answering = answerBox(id, again);
  const view = el("div", { class: "call" },
    el("div", { class: "stack" },
      also("handOff", ({ hand_off: handOff }) => handOff && [handOffSummary(line, handOff), el("div", { class: "row" }, handOffActions(handOff, again))], { tone: "attention" }),
      card("call", (told) => about(line, told, again)),
      also("changes", ({ journal }) => (journal.length ? journalTable(line, journal, false) : null))),
    also("transcript", (told) => {
      answering.hidden = told.hand_off?.status !== "taken";
      return transcript(line, told, again);
    }));
  view.lastChild.append(answering);

  const follow = async () => {
    for (let told = await stored; isLive(told) && (await pause(POLL_MS), view.isConnected);) {
      const now = await read().catch(() => told);
      if (JSON.stringify(now) === JSON.stringify(told)) continue;
      stored = Promise.resolve((told = now));
      await refresh();
      if (document.activeElement.form === answering) answering.scrollIntoView({ block: "nearest" });
    }
  };
  follow().catch(() => {}); // the call's own card says why it cannot be read
  return [el("p", {}, link(t("backToCalls"), lastList)), view];
}

const isLive = ({ call, hand_off: handOff }) => !call.ended || call.outcome === "pending" || ["waiting", "taken", "ringing"].includes(handOff?.status);

function about(line, { call, results, turns, hand_off: handOff }, again) {
  const policy = call.policy == null ? t("startingRules") : line.tasks.length ? t("learnedPolicies") : t("versionN", { version: number(call.policy) });
  const erase = async () => {
    if (await confirmed(t("erase"), t("eraseQuestion"), () => operator.erase(`calls/${call.id}`))) location.hash = lastList;
  };
  const actions = (result) => el("div", { class: "row" }, result.outcome === "pending" ? settleButtons(call.id, result, again) : verdictButtons(line, call.id, result, again));
  const known = !handOff && !line.actions && Object.keys(call.known ?? {}).length > 0;
  return [
    el("div", { class: "row" }, outcomeTag(call), el("strong", {}, separated(moment(call.started), call.caller && phoneNumber(call.caller)))),
    results.map((result) => resultCard(line, result, actions(result))),
    known && [hint(t("knownSoFar")), valueList(rowsOf(line.about(call.in_hand), call.known))],
    hint(separated(call.turns != null && t("turnsN", { turns: number(call.turns) }), call.score != null && t("scoreN", { score: number(call.score) }), policy)),
    el("div", { class: "row" }, call.ended && turns.length > 1 && button(t("makeTest"), () => makeTest(call.id, again)), button(t("erase"), erase, "quiet small bad")),
  ];
}

async function makeTest(id, again) {
  const { file, differs_at: turn } = await operator.post(`operator/calls/${id}/test`);
  toast(t(turn ? "testDiffers" : "testMade", { file, turn: number(turn) }));
  await again();
}

function verdictButtons(line, call, { task, number: submission, verdict, result }, again) {
  const give = (right, slots = []) => operator.post(`calls/${call}/verdict`, { right, wrong_slots: slots, number: submission });
  const slots = line.actions ? [] : line.about(task).slots.filter(({ name }) => name in result);
  const boxes = slots.map(({ name, label, kind }) =>
    el("label", { class: "check" }, el("input", { type: "checkbox", name }), el("bdi", {}, label), el("bdi", { class: "hint" }, valueText(result[name], kind))));
  const wrong = () => modal(t("judge.false"), el("fieldset", {}, el("legend", {}, t("whichWrong")), boxes), { action: t("save"), submit: (ticked) => give(false, Object.keys(ticked)) });
  return [
    button(t("judge.true"), () => give(true).then(again)),
    button(t("judge.false"), async () => (await wrong()) && again()),
    verdict != null && tag(t(`verdict.${verdict}`), verdict ? "good" : "bad"),
  ];
}

function transcript(line, { call, turns, audio, messages, actions = [] }, again) {
  if (!turns.length) return hint(t("expired"));
  const ofTurn = (turn, place) => [
    (turn.heard != null || (place > 0 && turn.acts.length > 0)) && bubble("caller", turn.heard, separated(
      understood(line, turn.acts),
      turn.confidence < 1 && t("heardAt", { confidence: percent(turn.confidence) }),
      audio.includes(turn.number) && button(t("listen"), ({ currentTarget }) => listen(call.id, turn.number, currentTarget)))),
    turn.said && bubble("line", turn.said),
    actions.filter((taken) => taken.turn === turn.number).map((taken) => correction(line, call.id, taken, again)),
  ];
  const timed = [
    ...turns.map((turn, place) => [turn.created, ofTurn(turn, place)]),
    ...messages.map(({ created, sender, text }) => [created, bubble(sender === "visitor" ? "caller" : "operator", text, clock(created))]),
  ];
  return el("div", { class: "dialogue", role: "log", "aria-label": t("transcript") }, timed.sort(([one], [other]) => one - other).map(([, nodes]) => nodes));
}

/** A name or a code comes with many readings, of which the likeliest says enough. */
function understood(line, acts) {
  const partOf = (slot) => [line, ...line.tasks].flatMap(({ slots, fields }) => [...slots, ...fields]).find(({ name }) => name === slot);
  const words = ({ kind, slot, value }) => {
    if (slot === "task" && line.tasks.length) return line.about(value).label;
    const { label = t(slot === "call_back" ? "callBackNumber" : "value"), kind: sort = "digits" } = partOf(slot) ?? {};
    if (VALUED.includes(kind) && value != null) return `${label}: ${isolated(valueText(value, sort))}`;
    return hasLabel(`act.${kind}`) && t(`act.${kind}`, { slot: label });
  };
  const firsts = acts.filter((act) => !act.slot || acts.find(({ slot }) => slot === act.slot) === act);
  return el("bdi", {}, acts.length ? listed([...new Set(firsts.map(words).filter(Boolean))]) : t("notUnderstood"));
}

async function listen(call, turn, pressed) {
  const context = new AudioContext();
  const wav = await operator.file(`operator/calls/${call}/audio/${turn}`);
  const source = new AudioBufferSourceNode(context, { buffer: await context.decodeAudioData(await wav.arrayBuffer()) });
  source.onended = () => {
    pressed.textContent = t("listen");
    context.close();
  };
  pressed.textContent = t("playing");
  source.connect(context.destination);
  source.start();
}

/** A message that fails keeps its key, so that sending it again cannot show it twice. */
function answerBox(call, again) {
  const input = el("input", { maxlength: 1000, dir: "auto", autocomplete: "off", "aria-label": t("yourAnswer"), placeholder: t("yourAnswer") });
  let key = newKey();
  const onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value;
    if (!text.trim()) return;
    await operator.post(`operator/calls/${call}/messages`, { key, text });
    if (input.value === text) input.value = "";
    await again();
    input.scrollIntoView({ block: "nearest" });
  };
  input.addEventListener("input", () => (key = newKey()));
  return el("form", { class: "row speak", hidden: true, onsubmit }, input, el("button", {}, t("send")));
}
