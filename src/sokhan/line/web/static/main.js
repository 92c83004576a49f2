// Shows the view that the address names, in the chosen language or else the line's.

import { describeLine } from "./api.js";
import { $, on, reporting } from "./dom.js";
import { chosenLanguage, otherLanguage, switchLanguage, t, useLanguage } from "./language.js";
import { showOperator } from "./operator.js";
import { showRehearsal } from "./rehearsal.js";
import { showTalk } from "./talk.js";

const VIEWS = { talk: showTalk, learn: showRehearsal, operator: showOperator };

function speak(language) {
  useLanguage(chosenLanguage() ?? language);
  Object.assign($("#language"), { textContent: t("languageName", {}, otherLanguage()), lang: otherLanguage() });
}

async function showView() {
  const name = Object.hasOwn(VIEWS, location.hash.slice(1)) ? location.hash.slice(1) : "talk";
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  for (const view of document.querySelectorAll(".view")) view.hidden = view.id !== name;
  speak(document.documentElement.lang);

  const line = await describeLine(name === "talk");
  speak(line.language);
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
