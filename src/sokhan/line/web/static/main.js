// Shows the view that the address names, in the chosen language or else the line's.

import { describeLine, SignedOut, signIn, signOut } from "./api.js";
import { $, button, el, fill, on, reporting } from "./dom.js";
import { chosenLanguage, otherLanguage, switchLanguage, t, useLanguage } from "./language.js";
import { showOperator } from "./operator.js";
import { showRehearsal } from "./rehearsal.js";
import { showTalk } from "./talk.js";

const VIEWS = { talk: showTalk, learn: showRehearsal, operator: showOperator };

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
  const name = Object.hasOwn(VIEWS, location.hash.slice(1)) ? location.hash.slice(1) : "talk";
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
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
on($("#sign-out"), "click", () => {
  signOut();
  history.replaceState(null, "", "#talk");
  location.reload(); // so that nothing of the operator's stays on the page
});
reporting(showView)();
