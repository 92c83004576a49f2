// Building elements. Strings only ever become text nodes, so nothing that a caller says can become markup.

import { number, t } from "./language.js";

const UNREAD_MS = 700;

export const $ = (selector) => document.querySelector(selector);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), reporting(value));
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

export const el = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace a node's content. If the keyboard was inside, it stays there rather than going back to the page's top. */
export function fill(node, ...children) {
  const focused = node.contains(document.activeElement);
  node.replaceChildren(...present(children));
  if (focused && !node.contains(document.activeElement)) {
    node.tabIndex = -1;
    node.focus({ preventScroll: true });
  }
}

export const button = (text, onclick, kind = "quiet small") => el("button", { type: "button", class: kind, onclick }, text);
export const hint = (...text) => el("p", { class: "hint" }, text);
export const tag = (text, tone = "") => el("span", { class: `tag ${tone}` }, text);
export const card = (title, ...content) => el("section", { class: "card" }, el("h2", {}, title), content);
export const field = (label, control) => el("label", {}, el("span", {}, label), control);
export const option = (value, text) => el("option", { value }, text);

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const newKey = () => [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(16).padStart(8, "0")).join("");

/** One with nothing in it to press needs a `name`, so that the keyboard can reach it and scroll it. */
export function table(headings, rows, name) {
  const head = el("tr", {}, headings.map((heading) => el("th", { scope: "col" }, heading)));
  const body = rows.map((cells) => el("tr", {}, cells.map((cell) => el("td", {}, cell))));
  const reachable = name && { tabindex: 0, role: "group", "aria-label": name };
  return el("div", { class: "scrolls", ...reachable }, el("table", {}, el("thead", {}, head), el("tbody", {}, body)));
}

/** A press this soon after a button appeared was meant for the one before it. */
export function holdBack(...buttons) {
  for (const each of buttons) {
    each.disabled = true;
    setTimeout(() => (each.disabled = false), UNREAD_MS);
  }
}

/** A double click can be slower than `holdBack`, and its second half lands on whatever has taken the button's place. */
export const once = (action) => (event) => event.detail < 2 && action(event);

export function rating(give) {
  const rate = (stars) => button(number(stars), async () => {
    await give(stars);
    fill(row, t("rated"));
  });
  const row = el("div", { class: "row rating", role: "group", "aria-label": t("rate") }, t("rate"), [1, 2, 3, 4, 5].map(rate));
  return row;
}

/** A plain link could not carry the token. */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function bubble(speaker, text, note) {
  return el("div", { class: `bubble ${speaker}` },
    el("span", { class: "unseen" }, `${t(`speaker.${speaker}`)}: `),
    text && el("p", { dir: "auto" }, text),
    note && el("small", {}, note));
}

let toastTimer;

export function toast(message, tone = "good") {
  fill($("#toast"), el("p", { class: tone, dir: "auto" }, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill($("#toast")), 8000);
}

/** An event handler whose failure is shown to the user. */
export const reporting = (action) => async (event) => {
  try {
    await action(event);
  } catch (error) {
    toast(error.message, "bad");
  }
};

export const on = (node, event, action) => node.addEventListener(event, reporting(action));

/**
 * A modal form. It resolves to true once `submit` has succeeded, and to false if it is dismissed.
 * A refusal is shown inside it, so that what was typed can be mended.
 */
export function modal(title, content, { action, submit, danger } = {}) {
  const problem = el("p", { class: "problem", role: "alert", dir: "auto" });
  const go = action && el("button", { class: danger && "danger" }, action);
  const onsubmit = async (event) => {
    event.preventDefault();
    go.disabled = true;
    try {
      await submit(Object.fromEntries(new FormData(event.target)));
      dialog.close("done");
    } catch (error) {
      problem.textContent = error.message;
    }
    go.disabled = false;
  };
  const buttons = el("div", { class: "row end" }, button(t(action ? "cancel" : "close"), () => dialog.close(), "quiet"), go);
  const dialog = el("dialog", { "aria-label": title }, el("form", { onsubmit }, el("h2", {}, title), content, problem, buttons));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    });
  });
}

/** Ask before doing what cannot be undone. */
export const confirmed = (action, question, submit) =>
  modal(action, el("p", {}, question), { action, submit, danger: true });

// A browser would word these in its own language.
addEventListener("invalid", ({ target }) => target.setCustomValidity(t(target.validity.valueMissing ? "fillIn" : "notLikeThat")), true);
addEventListener("input", ({ target }) => target.setCustomValidity?.(""), true);
