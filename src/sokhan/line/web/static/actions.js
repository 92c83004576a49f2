// A conversation's actions: correcting one in a stored turn, and the turns where the line most wants that.

import { operator } from "./api.js";
import { button, el, fill, hint, option, table, toast } from "./dom.js";
import { number, separated, t } from "./language.js";
import { refresh } from "./parts.js";

/** Confirming the action that was taken teaches as much as changing it. */
export function correction(line, call, { turn, action, corrected }, done) {
  const choice = el("select", { "aria-label": t("rightAction") }, line.actions.map((name) => option(name, name)));
  choice.value = corrected ?? action;
  const status = el("small", { class: "hint", role: "status" }, corrected && t("corrected"));
  const teach = async () => {
    if (!choice.value) throw new Error(t("chooseAction"));
    const { version } = await operator.post(`operator/calls/${call}/corrections`, { turn, action: choice.value });
    fill(status, t("corrected"));
    toast(t("correctionLearned", { version: number(version) }));
    await done();
  };
  return el("div", { class: "row correction" }, choice, button(t("teach"), teach), status);
}

export async function wantedCorrections(line) {
  const { wanted } = await operator.get("operator/corrections");
  const rows = wanted.map((each) => [
    [
      el("p", { dir: "auto" }, each.heard ?? t("callsStart")),
      el("small", { class: "hint" }, separated(each.act && el("bdi", {}, each.act), t("settles", { turns: number(each.settles) }))),
    ],
    correction(line, each.call, each, refresh),
  ]);
  return [hint(t(rows.length ? "wantedHint" : "noneWanted")), rows.length > 0 && table([t("callerSaid"), t("rightAction")], rows)];
}
