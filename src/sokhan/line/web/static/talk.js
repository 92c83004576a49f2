// The caller's side of a call. It shows only what the server has confirmed, and asks the server whenever in doubt.

import { caller, callersToken, describeLine, within } from "./api.js";
import { ringAloud } from "./audio.js";
import { $, bubble, button, el, fill, hint, holdBack, on, once, pause, rating, reporting, tag } from "./dom.js";
import { figures, number, t } from "./language.js";
import { showMind } from "./mind.js";
import { offerCard, outcomeTag, resultCard } from "./results.js";

const POLL_MS = 2000;
const SLOW_MS = 1000;
const GONE = [401, 404];

let line;
let call = JSON.parse(sessionStorage.getItem("call")); // its id and token, which outlast a reload
let reply; // the latest
let mind;
let unanswered; // a sentence that was sent, with no reply to show whether it arrived
let inDoubt = false; // the server cannot be asked where the call stands
let waiting = false;
let slowTimer;
let spoken; // while a call is carried as audio

export async function showTalk(described) {
  line = described;
  $("#sentence").placeholder = t("sentence");
  $("#sentence").lang = line.language;
  if (!$("#dialogue > :not(.hint)")) fill($("#dialogue"), !call && hint(t(line.speaks ? "ringAloudHint" : "ringHint")));
  showConfidence();
  doubt(inDoubt);
  showControls();
  showMind(line, mind, reply?.done);
  if (call && !reply) await exchange(catchUp);
}

function showConfidence() {
  $("#confidence-shown").textContent = number($("#confidence").valueAsNumber, 2);
}

function showControls() {
  const open = Boolean(reply) && !reply.done;
  const engaged = Boolean(spoken || (call && !reply?.done));
  if ($("#ring").hidden !== engaged) holdBack($("#hang-up"), $("#ring"), $("#ring-aloud"));
  $("#say fieldset").disabled = !open;
  $("#hang-up").hidden = !engaged;
  $("#ring").hidden = engaged;
  $("#ring").classList.toggle("quiet", line.speaks);
  $("#ring-aloud").hidden = engaged || !line.speaks;
  $("#listening").hidden = !spoken;
  $("#typed").hidden = $("#confidence-hint").hidden = Boolean(spoken || line.actions);
  $("#ring").textContent = t(reply ? "ringAgain" : "ring");
  fill($("#keypad"), [..."123456789*0#"].map((key) => button(figures(key), () => spoken?.send({ key }))));
}

function showAnswers() {
  fill($("#answers"), reply && !reply.done && mind?.buttons.map((text) => button(text, once(() => say(text)))));
  holdBack(...$("#answers").children);
}

function append(node) {
  $("#dialogue").append(node);
  node.parentNode.scrollTop = node.parentNode.scrollHeight;
}

const ending = (last) => el("p", { class: "ending", tabindex: -1 }, outcomeTag(last));

/** A task that only broke off with the call has nothing to show. */
const hasCard = ({ finished, done }) => finished && (!done || ["completed", "pending"].includes(finished.outcome));

function showMoment(isSlow) {
  clearTimeout(slowTimer);
  $("#moment").textContent = isSlow ? t("oneMoment") : "";
}

function awaitReply() {
  showMoment(false);
  slowTimer = setTimeout(() => showMoment(true), SLOW_MS);
}

/** What earlier calls booked stays in view. */
function begin(first) {
  call = first && { call: first.call, token: first.token };
  sessionStorage.setItem("call", JSON.stringify(call));
  reply = mind = unanswered = null;
  const booked = line.tasks.length ? ".finished:has(.completed, .pending), .ending:has(.pending)" : ".ending:has(.completed, .pending)";
  fill($("#dialogue"), [...$("#dialogue").querySelectorAll(booked)]);
}

function receive(next) {
  const isNewOffer = next.offer && JSON.stringify(next.offer) !== JSON.stringify(reply?.offer);
  reply = next;
  doubt(false);
  showMoment(false);
  showControls();
  fill($("#answers"));
  if (hasCard(reply)) append(resultCard(line, reply.finished));
  if (reply.say) append(bubble("line", reply.say));
  if (isNewOffer) append(offerCard(line.about(reply.task), reply.offer));
  const last = reply.done && ending(reply);
  if (reply.timed_out) append(el("p", { class: "ending hint" }, t("timedOut")));
  if (last) append(last);
  if (last && line.actions) append(rating((stars) => within(call).post("/rating", { stars })));
  // Never on a button, which a second Enter would press.
  if (!spoken) (last || $("#sentence")).focus({ preventScroll: true });
  if (reply.outcome === "pending") awaitBackend(call, reply, last);
  readMind(reply);
}

async function readMind(about) {
  const latest = about.done ? mind && { ...mind, reasons: [] } : await within(call).get("/mind").catch(() => null);
  if (reply !== about) return;
  showMind(line, (mind = latest), about.done);
  showAnswers();
  $("#dialogue").scrollTop = $("#dialogue").scrollHeight; // the buttons take room from it
}

/** The backend may answer after the call has ended, and after another has begun. */
async function awaitBackend(asked, pending, shown) {
  let latest = pending;
  while (latest?.outcome === "pending") {
    await pause(POLL_MS);
    latest = await within(asked).get("").catch((error) => (GONE.includes(error.status) ? null : pending));
  }
  if (!latest) return;
  const cards = [...document.querySelectorAll("#dialogue .finished:has(.pending)")];
  cards.findLast((card) => card.dataset.task === latest.finished?.task)?.replaceWith(reply === pending ? "" : resultCard(line, latest.finished));
  if (reply !== pending) return shown.replaceWith(ending(latest));
  shown.remove();
  receive(latest);
}

/** One request at a time: a second sentence would answer the same reply as the first, and be dropped. */
async function exchange(request) {
  if (waiting) return;
  waiting = true;
  try {
    await request();
  } finally {
    waiting = false;
    showMoment(false);
  }
}

function showAnswered() {
  append(unanswered.bubble);
  if ($("#sentence").value === unanswered.text) $("#sentence").value = "";
  unanswered = null;
}

/** Asks where the call stands, and goes on asking until the server says. True unless it is known to stand as shown. */
async function catchUp() {
  const latest = await within(call).get("").catch((error) => error);
  if (!(latest instanceof Error)) {
    const moved = latest.turn !== reply?.turn;
    if (moved && unanswered && !isHangUp(latest)) showAnswered();
    if (moved) receive(latest);
    else doubt(false);
    return moved;
  }
  if (GONE.includes(latest.status)) {
    begin(null);
    append(el("p", { class: "ending" }, tag(t("callGone"))));
    doubt(false);
    showControls();
  } else if (!inDoubt) keepAsking();
  return true;
}

/** Whether the call ended straight after the reply on show, so that no sentence came between. */
const isHangUp = (latest) => (latest.outcome === "hung_up" || latest.timed_out) && latest.turn === reply.turn + 1;

function doubt(holds) {
  inDoubt = holds;
  $("#doubt").textContent = holds ? t("inDoubt") : "";
}

async function keepAsking() {
  doubt(true);
  while (inDoubt) {
    await pause(POLL_MS);
    if (inDoubt) await exchange(catchUp);
  }
}

/** A request that fails may have been carried out all the same. */
async function orCatchUp(request) {
  try {
    await request();
  } catch (error) {
    if (!(await catchUp())) throw error;
  }
}

function say(text) {
  if (!spoken) return exchange(() => type(text));
  spoken.send({ turn: reply.turn, text });
  if ($("#sentence").value === text) $("#sentence").value = "";
}

const heardAt = (confidence) => confidence < 1 && t("heardAt", { confidence: number(confidence, 2) });

async function type(text) {
  if ((unanswered || inDoubt) && (await catchUp())) return; // this sentence was not meant for a reply yet unseen
  const confidence = $("#confidence").valueAsNumber;
  unanswered = { text, bubble: bubble("caller", text, heardAt(confidence)) };
  awaitReply();
  await orCatchUp(async () => {
    const next = await within(call).post("/turns", { turn: reply.turn, ...(confidence < 1 ? { heard: [{ text, confidence }] } : { text }) });
    if (!next.timed_out) showAnswered();
    receive(next);
  });
}

const hangUp = (how) => exchange(() => orCatchUp(async () => {
  const last = await within(call).post("/hangup", how);
  if (unanswered && !isHangUp(last)) showAnswered();
  receive(last);
}));

function showSpoken({ heard, reply: next, busy, waiting: isSlow, too_soon: tooSoon }) {
  if (tooSoon) return ($("#moment").textContent = t("tooSoon"));
  if (isSlow) return showMoment(true);
  if (busy) return append(bubble("line", busy));
  if (!call) begin(next);
  if (heard) append(bubble("caller", heard.text, heard.text ? heardAt(heard.confidence) : t("notUnderstood")));
  receive(next);
}

const talkAloud = () => exchange(async () => {
  await describeLine(true); // asks for the callers' token, if it is needed and has changed
  spoken = await ringAloud("v1/audio", callersToken(), reporting(showSpoken), (level) => ($("#level").value = Math.sqrt(level)));
  begin(null);
  showControls();
  $("#dialogue").focus({ preventScroll: true });
  spoken.ended.then(reporting(afterSpeaking));
});

async function afterSpeaking({ refused }) {
  spoken = null;
  showMoment(false);
  showControls();
  if (!call && !$("#dialogue .bubble")) throw new Error(t(refused ? "tokenRefused" : "unreachable"));
  if (!call || reply.done) return;
  await hangUp({ outage: true }); // which answers with how the call really ended
  if (reply?.outcome === "hung_up") throw new Error(t("cutOff"));
}

on($("#ring-aloud"), "click", once(talkAloud));
on($("#ring"), "click", once(() => exchange(async () => {
  awaitReply();
  const first = await caller.post("calls", { transfers: false, keypad: false }); // nobody takes a call that is being tried out
  begin(first);
  receive(first);
})));
on($("#hang-up"), "click", once(() => (spoken ? spoken.send({ hang_up: true }) : hangUp())));
on($("#sentence"), "input", () => spoken?.send({ typing: true }));
on($("#confidence"), "input", showConfidence);
on($("#say"), "submit", (event) => {
  event.preventDefault();
  return say($("#sentence").value);
});
