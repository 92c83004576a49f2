// The customer's conversation. Each entry has a key, so that a screen reader hears only what is new.

import { $, bubble, el, tag } from "./dom.js";
import { figures, t } from "./language.js";
import { valueList } from "./results.js";

const MASK = "•••";
const shown = new Map(); // by key: the node, and the entry that it shows

function card({ card: kind, title, reference, rows }) {
  if (kind === "offer") return el("div", { class: "offer", role: "group", "aria-label": t("offer") }, valueList(rows));
  return el("div", { class: "finished", role: "group", "aria-label": t(`chat.${kind}`) },
    el("div", { class: "row" }, tag(t(`chat.${kind}`), kind), title && el("strong", {}, el("bdi", {}, title))),
    reference && el("dl", { class: "values reference" }, el("div", {}, el("dt", {}, t("referenceIs")), el("dd", {}, el("bdi", { dir: "ltr" }, figures(reference))))),
    rows.length > 0 && valueList(rows),
    kind === "pending" && el("p", { class: "hint" }, t("chat.pendingHint")));
}

function put(entry) {
  const node = entry.card ? card(entry) : bubble(entry.from, entry.text);
  if (shown.has(entry.key)) shown.get(entry.key).node.replaceWith(node);
  else $("#log").append(node);
  shown.set(entry.key, { node, entry });
  return node;
}

export const scrollToEnd = () => ($("#log").scrollTop = $("#log").scrollHeight);

/** What the visitor has written, until the server has it. */
export function showSending(key, text) {
  put({ key, from: "visitor", text }).classList.add("sending");
  scrollToEnd();
}

/** True if anything is new. A visitor's own sentence stays as they wrote it, though the server keeps it masked. */
export function showEntries(entries) {
  const changed = entries.filter((entry) => {
    const old = shown.get(entry.key);
    old?.node.classList.remove("sending");
    return !old || (entry.card ? entry.card !== old.entry.card : entry.text !== old.entry.text && !entry.text.includes(MASK));
  });
  changed.forEach(put);
  return changed.length > 0;
}

/** True if the server did not take it. */
export function withdraw(key) {
  const { node } = shown.get(key) ?? {};
  if (!node?.classList.contains("sending")) return false;
  node.remove();
  return shown.delete(key);
}

/** For a new chat. What the last one booked stays in view. */
export function clearLog() {
  for (const { node, entry } of shown.values()) if (!["completed", "pending"].includes(entry.card)) node.remove();
  shown.clear();
}
