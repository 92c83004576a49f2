// What needs the operator now: callers who want a person, bookings in doubt, alarms and a refused edit.

import { addressOf, callLink, link, query } from "./address.js";
import { operator } from "./api.js";
import { button, confirmed, el, field, hint, modal, tag } from "./dom.js";
import { handOffActions, handOffSummary } from "./hand-offs.js";
import { figures, moment, number, separated, t } from "./language.js";
import { part, refresh } from "./parts.js";
import { outcomeTag, valueSummary } from "./results.js";
import { said, sentences } from "./server-words.js";

let latest;

/** True if it has changed. Another try at a pending booking is no news, and would take a button from under the pointer. */
export async function readAttention() {
  const [before, now] = [latest, await operator.get("operator/attention")];
  const gist = (attention) => JSON.stringify(attention, (key, value) => (key === "attempts" ? 0 : value));
  latest = now;
  return gist(before) !== gist(now);
}

export function attentionCount() {
  const { hand_offs: handOffs, all_pending: pending, conflicts, alarms, pins, edit } = latest;
  return handOffs.length + pending + conflicts.length + alarms.length + pins.length + Number(Boolean(edit));
}

async function again() {
  await readAttention();
  await refresh();
}

export function attentionView(line) {
  const ready = readAttention();
  const needing = (id, content) =>
    Object.assign(part(id, t(id), async () => (await ready.catch(readAttention), content(latest) || null), { tone: "attention" }), { hidden: true });
  const items = (rows) => rows.length > 0 && el("ul", { class: "items" }, rows.map(([text, actions]) => el("li", {}, el("div", {}, text), el("div", { class: "row end" }, actions))));
  const handOffs = (statuses) => ({ hand_offs: all }) =>
    items(all.filter(({ status }) => statuses.includes(status)).map((each) => [handOffSummary(line, each, true), handOffActions(each, again)]));
  return [
    needing("waiting", handOffs(["waiting", "taken", "ringing"])),
    needing("conflicts", ({ conflicts }) => items(conflicts.map(conflictItem))),
    needing("pending", ({ pending, all_pending: all }) => pending.length > 0 && [
      hint(t("pendingHint"), all > pending.length && ` ${t("oldestOf", { shown: number(pending.length), all: number(all) })}`),
      items(pending.map((each) => [pendingSummary(line, each), settleButtons(each.call, each, again)])),
    ]),
    needing("callBacks", handOffs(["call_back", "missed"])),
    needing("edit", ({ edit }) => edit && [sentences([edit.why]), edit.waits && el("div", { class: "row end" }, button(t("acceptEdit"), acceptEdit))]),
    needing("alarms", ({ alarms, pins }) => alarms.length + pins.length > 0 && [sentences([...alarms, ...pins]), el("p", {}, link(t("toLearning"), "#learning"))]),
    part("calm", t("calm"), async () => {
      await ready.catch(readAttention);
      return attentionCount() ? null : [hint(t("calmHint")), el("p", {}, link(t("toCalls"), addressOf("calls")))];
    }),
  ];
}

function pendingSummary(line, { call, task, created, attempts, problem, caller, result, reference }) {
  return [
    el("div", { class: "row" }, outcomeTag({ outcome: "pending", reference }), el("strong", {}, separated(line.about(task).label, caller && el("bdi", { dir: "ltr" }, figures(caller))))),
    el("p", {}, valueSummary(line.about(task), result)),
    hint(separated(callLink(moment(created), call), t("attempts", { attempts: number(attempts) }), problem && el("bdi", {}, said(problem)))),
  ];
}

export const settleButtons = (call, { number: submission, reference }, done) => ["accepted", "refused"].map((status) =>
  button(t(`settle.${status}`), async () => {
    const box = status === "accepted" && field(t("backendsReference"), el("input", { name: "reference", maxlength: 100, dir: "auto", autocomplete: "off" }));
    const submit = (given) => operator.post(`calls/${call}/settle`, { status, number: submission, reference: given.reference?.trim() || null });
    const question = el("p", {}, t(`settleQuestion.${status}`, { reference: figures(reference) }));
    if (await modal(t(`settle.${status}`), [question, box], { action: t(`settle.${status}`), submit, danger: !box })) await done();
  }));

function conflictItem({ call, created, answer, reference, number: submission }) {
  const dismiss = () => operator.erase(`operator/conflicts/${call}?${query({ number: submission })}`);
  return [
    [el("p", {}, tag(t("conflict"), "bad"), " ", t(`conflict.${answer}`, { reference: figures(reference) })), hint(callLink(moment(created), call))],
    button(t("dismiss"), async () => (await confirmed(t("dismiss"), t("dismissQuestion"), dismiss)) && again()),
  ];
}

async function acceptEdit() {
  if (await confirmed(t("acceptEdit"), t("acceptEditQuestion"), () => operator.post("operator/reload"))) await again();
}
