// The operator's desk: a view for each job, and a watch on what needs attention whichever is on show.

import { address } from "./address.js";
import { operator, SignedOut, signOut } from "./api.js";
import { attentionCount, attentionView, readAttention } from "./attention.js";
import { callView } from "./call.js";
import { callsView } from "./calls.js";
import { $, fill, on, pause } from "./dom.js";
import { journalView } from "./journal.js";
import { number, t } from "./language.js";
import { learningView } from "./learning.js";
import { refresh } from "./parts.js";
import { problemsView } from "./problems.js";

export const DESK = { operator: attentionView, calls: callsView, problems: problemsView, learning: learningView, record: journalView };
const WATCH_MS = 2000;
const PRESENCE_MS = 20_000;

let watching = false;
let attended = 0; // when the server was last told

export async function showDesk(line) {
  const { view, id } = address();
  for (const link of document.querySelectorAll("#jobs a")) link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  $("#taking-chats").hidden = !line.has_chat;
  const focused = $("#desk").contains(document.activeElement) && document.activeElement.name;
  fill($("#desk"), view === "calls" && id ? callView(line, id) : DESK[view](line));
  if (focused) $(`#desk [name="${focused}"]`)?.focus();
  if (!watching) watch(line);
  await refresh();
}

async function watch(line) {
  for (watching = true; watching; await pause(WATCH_MS)) {
    try {
      if (line.has_chat && $("#here").checked && Date.now() > attended + PRESENCE_MS) await attend(true);
      if ((await readAttention()) && address().view === "operator") await refresh();
      const count = attentionCount();
      $("#needing").textContent = count ? number(count) : "";
      document.title = document.title.replace(/^(\(.*?\) )?/, count ? `(${number(count)}) ` : "");
      $("#lost").textContent = "";
    } catch (error) {
      watching = !(error instanceof SignedOut);
      $("#lost").textContent = t("deskLost");
    }
  }
}

async function attend(here) {
  await operator.post("operator/presence", { here });
  attended = Date.now();
}

$("#here").checked = localStorage.getItem("away") == null;
on($("#here"), "change", ({ target: { checked } }) => {
  localStorage[checked ? "removeItem" : "setItem"]("away", "");
  return attend(checked);
});
on($("#sign-out"), "click", async () => {
  watching = false;
  await attend(false).catch(() => {}); // signing out must work with the server gone
  signOut();
  history.replaceState(null, "", "#talk");
  location.reload(); // so that nothing of the operator's stays on the page
});
