// A call that has gone to a person: who it is, why, what is known, and what the operator can do about it.

import { callLink } from "./address.js";
import { operator } from "./api.js";
import { button, confirmed, el, hint, tag } from "./dom.js";
import { figures, moment, separated, t } from "./language.js";
import { outcomeTag, valueSummary } from "./results.js";

const TONES = { waiting: "bad", taken: "good", ringing: "warn", call_back: "warn" };

export const phoneNumber = (text) =>
  /^\+?\d+$/.test(text) ? el("a", { href: `tel:${text}`, dir: "ltr", class: "phone" }, figures(text)) : el("bdi", { dir: "ltr" }, figures(text));

export function handOffSummary(line, { call, created, status, reason, request, caller, number, task, said, known, results }, inAList) {
  const who = number ?? caller;
  return [
    el("div", { class: "row" }, tag(t(`handOff.${status}`), TONES[status]), el("strong", {}, who ? phoneNumber(who) : t("unknownCaller"))),
    el("p", {}, t(`why.${reason}`, { request: request?.replaceAll("_", " ") }), said && [" ", t("lastSaid", { said })]),
    Object.keys(known).length > 0 && !line.actions &&
      el("p", {}, el("span", { class: "hint" }, t("knownSoFar")), " ", separated(line.about(task).label), task && t("separator"), valueSummary(line.about(task), known)),
    inAList && results.map((each) => el("p", {}, outcomeTag(each), " ", valueSummary(line.about(each.task), each.result))),
    inAList && hint(callLink(moment(created), call)),
  ];
}

export function handOffActions({ call, status }, done) {
  const act = (action) => operator.post(`operator/calls/${call}/${action}`);
  const open = () => (location.hash === `#calls/${call}` ? done() : (location.hash = `#calls/${call}`));
  const close = (label, question) => button(t(label), async () => {
    if (await (question ? confirmed(t(label), t(question), () => act("close")) : act("close"))) await done();
  });
  return {
    waiting: button(t("takeChat"), () => act("take").then(open), "small"),
    taken: [location.hash !== `#calls/${call}` && button(t("openChat"), open, "small"), close("endChat", "endChatQuestion")],
    ringing: close("dealtWith"),
    call_back: close("rungBack", "rungBackQuestion"),
    missed: close("dealtWith"),
  }[status];
}
