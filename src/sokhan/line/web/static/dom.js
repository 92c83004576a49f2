// Building elements. Strings only ever become text nodes, so nothing that a caller says can become markup.

import { t } from "./language.js";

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

/** Sentences that the server words, which it does in English. */
export const sentences = (lines) =>
  el("ul", { class: "sentences", lang: "en", dir: "ltr" }, lines.map((line) => el("li", {}, line)));

export function table(headings, rows) {
  const head = el("tr", {}, headings.map((heading) => el("th", { scope: "col" }, heading)));
  const body = rows.map((cells) => el("tr", {}, cells.map((cell) => el("td", {}, cell))));
  return el("div", { class: "scrolls", tabindex: 0 }, el("table", {}, el("thead", {}, head), el("tbody", {}, body)));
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
