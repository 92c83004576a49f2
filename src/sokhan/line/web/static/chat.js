// The customer's page. It shows only what the server has confirmed. Any request may be repeated, so it is until it is answered.

import { ringAloud } from "./audio.js";
import { clearLog, scrollToEnd, showEntries, showSending, withdraw } from "./chat-log.js";
import { $, button, fill, holdBack, newKey, on, once, pause, rating } from "./dom.js";
import { t, useLanguage } from "./language.js";

const PATIENCE_MS = 30_000;
const SLOW_MS = 1000;
const LONGEST_RETRY_MS = 3000;
const POLL_MS = { waiting: 1500, taken: 1500, pending: 3000, talking: 20_000 };
const GONE = [401, 404];

/** A browser may deny storage to a frame in another site. That site, which is a listed one, then keeps the pass. */
function storage() {
  try {
    return sessionStorage;
  } catch {
    return { getItem: () => location.hash.slice(1), setItem: (_, pass) => parent.postMessage({ pass }, "*") };
  }
}

let about;
let pass = storage().getItem("chat"); // it outlasts a reload, and holds none of the visitor's words
let view;
let sending = false;
let requests = 0; // so that a slow look at the chat cannot replace a later one
let voice;
let pollTimer;

const tell = (node, key) => node.textContent !== (key ? t(key) : "") && (node.textContent = key ? t(key) : "");

async function attempt(path, body) {
  const headers = { "Content-Type": "application/json", ...(pass && { Authorization: `Bearer ${pass}` }) };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const response = await fetch(`v1/chat${path}`, { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body), signal });
    return { status: response.status, answer: response.ok && (await response.json()) };
  } catch {
    return { status: 0 };
  }
}

async function request(path, body) {
  for (let wait = 250; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
    const { status, answer } = await attempt(path, body);
    const isOver = status >= 200 && status < 500;
    tell($("#problem"), status === 429 ? "chat.tooMuch" : !isOver && (status === 503 && !view ? "chat.busy" : "chat.offline"));
    if (isOver) return { status, answer };
    await pause(wait);
  }
}

async function look() {
  const mine = ++requests;
  const { status, answer } = await request("");
  if (mine !== requests) return;
  if (GONE.includes(status)) show({ state: "ended", gone: true, entries: [], buttons: [] });
  else show(answer || view);
}

/** One at a time: a second sentence would answer the same reply as the first. */
async function change(path, body = {}) {
  if (sending) return;
  [sending, requests] = [true, requests + 1];
  const slow = setTimeout(() => tell($("#status"), "oneMoment"), SLOW_MS);
  const { status, answer } = await request(path, body);
  clearTimeout(slow);
  sending = false;
  if (answer?.pass) storage().setItem("chat", (pass = answer.pass));
  if (answer || status === 429 || !pass) show(answer || view);
  else await look();
}

async function start() {
  if (sending) return;
  pass = view = null;
  clearLog();
  await change("");
  if (view) $("#sentence").focus();
}

async function say(text) {
  if (sending || !text || view.state === "ended") return;
  const { turn, state } = view;
  const key = state === "talking" ? `said-${turn + 1}` : newKey();
  showSending(key, text);
  if ($("#sentence").value.trim() === text) $("#sentence").value = "";
  await (state === "talking" ? change("/turns", { turn, text }) : change("/messages", { key, text }));
  if (withdraw(key)) $("#sentence").value ||= text;
  else if (state === "talking") voice?.send({ turn, text }); // so that the reply is spoken
}

function show(next) {
  const hasMoved = !next || next.turn !== view?.turn || next.state !== view.state;
  view = next;
  const state = view?.state ?? "ended";
  const hasNews = view && showEntries(view.entries);
  $("#say").hidden = $("#end").hidden = state === "ended";
  $("#voice").hidden = !about.speaks || (state !== "talking" && !voice);
  showStatus();
  if (hasMoved) showAnswers(state);
  if (hasNews || hasMoved) scrollToEnd();
  if (document.activeElement === document.body || $("#say").hidden) $("#log").focus({ preventScroll: true });
  clearTimeout(pollTimer);
  const wait = POLL_MS[state === "waiting" || state === "taken" || !view?.entries.some(({ card }) => card === "pending") ? state : "pending"];
  if (wait) pollTimer = setTimeout(lookAgain, wait);
}

const lookAgain = () => pass && !sending && look();

function showStatus() {
  const ended = view?.gone ? "chat.gone" : view?.timed_out ? "chat.timedOut" : view && "chat.ended";
  const talking = voice && (about.keeps_audio ? "chat.recording" : "chat.listening");
  tell($("#status"), { talking, waiting: "chat.waiting", taken: "chat.taken", ended }[view?.state]);
}

function showAnswers(state) {
  const pressing = (action) => once((event) => {
    $(event.detail ? "#log" : "#sentence").focus({ preventScroll: true }); // a touch should not raise a phone's keyboard
    return action();
  });
  const answers = {
    talking: () => view.buttons.map((text) => button(text, pressing(() => say(text)), "quiet")),
    waiting: () => [view.calls_back && button(t("chat.callBack"), pressing(() => change("/call-back")), "quiet")],
    ended: () => [button(t(view ? "chat.again" : "tryAgain"), once(start), ""), view?.takes_rating && rating((stars) => request("/rating", { stars }))],
  };
  fill($("#answers"), answers[state]?.());
  holdBack(...$("#answers").querySelectorAll("button"));
}

function heard({ moved, waiting, busy, too_soon: tooSoon }) {
  if (moved) lookAgain();
  if (waiting || tooSoon) tell($("#status"), waiting ? "oneMoment" : "tooSoon");
  if (busy) tell($("#problem"), "chat.noVoice");
}

async function toggleVoice() {
  if (voice) return voice.close();
  if ($("#voice").ariaPressed === "true") return; // the browser is still asking for the microphone
  $("#voice").ariaPressed = "true";
  try {
    voice = await ringAloud("v1/chat/audio", pass, heard, (level) => $("#voice").style.setProperty("--level", Math.sqrt(level)));
    showStatus();
    if ((await voice.ended).refused) tell($("#problem"), "chat.noVoice");
  } catch (error) {
    $("#problem").textContent = error.message;
  }
  $("#voice").ariaPressed = "false";
  voice = null;
  show(view);
}

on($("#say"), "submit", (event) => {
  event.preventDefault();
  return say($("#sentence").value.trim());
});
on($("#sentence"), "input", () => voice?.send({ typing: true }));
on($("#voice"), "click", toggleVoice);
on($("#end"), "click", once(() => {
  voice?.close();
  return change("/end");
}));
on(window, "resize", scrollToEnd); // a phone's keyboard has opened
on(document, "visibilitychange", () => document.hidden || lookAgain());
on(window, "keydown", ({ key }) => {
  if (key !== "Escape" || parent === window) return;
  voice?.close();
  parent.postMessage("close", "*");
});

useLanguage(document.documentElement.lang);
({ answer: about } = await request("/line"));
document.title = $("#title").textContent = about.title ?? t("chat.title");
$("#sentence").placeholder = t("chat.sentence");
await (pass ? look() : change(""));
