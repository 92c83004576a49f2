// The record of what has changed the line or a booking.

import { address, addressOf, callLink, choice, filters, link, query } from "./address.js";
import { operator } from "./api.js";
import { el, hint, table } from "./dom.js";
import { listed, moment, number, t } from "./language.js";
import { part, refresh } from "./parts.js";
import { said } from "./server-words.js";

export const journalView = (line) => [
  filters(refresh, choice("part", t("show"), ["", "line", "bookings"].map((name) => [name, t(`journal.${name || "all"}`)]))),
  part("journal", t("record"), async () => {
    const { before, ...first } = address().asked;
    const { entries, more } = await operator.get(`operator/journal?${query({ ...first, before })}`);
    return [
      entries.length ? journalTable(line, entries, true) : hint(t("noEntries")),
      el("div", { class: "row end" },
        before && link(t("newest"), addressOf("record", first)),
        more && link(t("older"), addressOf("record", { ...first, before: entries.at(-1).number }))),
    ];
  }),
];

export const journalTable = (line, entries, withLinks) =>
  table([t("time"), t("whatChanged")], entries.map(({ created, kind, call, about }) => [
    el("span", { class: "when" }, moment(created)),
    [
      inWords(line, kind, about),
      withLinks && call && [" ", callLink(t("theCall"), call)],
      (about.why || about.done?.length > 1) && el("small", { class: "hint" }, said(about.why ?? about.done.slice(1).join("\n"))),
    ],
  ]));

function inWords(line, kind, about) {
  const task = line.about(about.task);
  const counts = Object.fromEntries(["version", "to", "rows", "turn"].map((name) => [name, number(about[name])]));
  const slots = listed(about.wrong_slots?.map(task.labelOf) ?? []);
  const variant = { edit: about.version === 1 && "first", verdict: about.right ? "right" : slots ? "slots" : "wrong" }[kind] ?? about.status;
  return t(["entry", kind, variant].filter(Boolean).join("."), { ...about, ...counts, slots });
}
