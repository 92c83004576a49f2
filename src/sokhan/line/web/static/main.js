// Shows the view that the address names, in the chosen language or else the line's.

import { address } from "./address.js";
import { describeLine, isSignedIn, SignedOut, signIn } from "./api.js";
import { $, button, el, fill, on, reporting } from "./dom.js";
import en from "./en.js";
import fa from "./fa.js";
import { addLabels, chosenLanguage, otherLanguage, switchLanguage, t, useLanguage, useTimeZone } from "./language.js";
import { DESK, showDesk } from "./operator.js";
import { showRehearsal } from "./rehearsal.js";
import { useLabelsOf } from "./server-words.js";
import { showTalk } from "./talk.js";

const VIEWS = { talk: showTalk, learn: showRehearsal, operator: showDesk };

addLabels({ en, fa });

function speak(language) {
  useLanguage(chosenLanguage() ?? language);
  Object.assign($("#language"), { textContent: t("languageName", {}, otherLanguage()), lang: otherLanguage() });
}

/** The link that `sokhan serve` prints. Its token is taken out of the address bar at once. */
function followSignInLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  signIn(token);
  history.replaceState(null, "", "#operator");
}

async function showView() {
  followSignInLink();
  if (!location.hash) history.replaceState(null, "", isSignedIn() ? "#operator" : "#talk");
  const name = Object.hasOwn(DESK, address().view) ? "operator" : address().view === "learn" ? "learn" : "talk";
  for (const link of document.querySelectorAll(".bar nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  for (const view of document.querySelectorAll(".view")) if (view.id !== name) view.hidden = true;
  speak(document.documentElement.lang);

  const asked = location.hash;
  const line = await describeLine(name === "talk").catch((error) => error);
  if (asked !== location.hash) return;
  $(`#${name}`).hidden = line instanceof Error;
  $("#shut").hidden = !(line instanceof Error);
  if (line instanceof Error) {
    const again = button(t(line instanceof SignedOut ? "signIn" : "tryAgain"), showView, "");
    return fill($("#shut"), el("p", { dir: "auto" }, line.message), again);
  }
  speak(line.language);
  useTimeZone(line.timezone);
  useLabelsOf(line);
  $("nav a[href='chat']").hidden = !line.has_chat;
  $("nav a[href='#learn']").hidden = Boolean(line.actions); // its simulated callers have slots
  $("#line-name").textContent = line.name;
  document.title = `${line.name} · ${t("sokhan")}`;
  await VIEWS[name](line);
}

on(window, "hashchange", showView);
on($("#language"), "click", () => {
  switchLanguage();
  return showView();
});
reporting(showView)();
