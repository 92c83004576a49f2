// What the serving policy does, and the versions that can be pinned or gone back to.

import { operator } from "./api.js";
import { $, button, confirmed, el, fill, hint, sentences, table, tag } from "./dom.js";
import { moment, number, t } from "./language.js";
import { qCurvesCard } from "./q-curves.js";

export async function showPolicy(line) {
  const { version, learner, calls, words, q } = await operator.get("operator/policy");
  fill($("#words > div"), hint(t("policyIs", { version: number(version), learner, calls: number(calls) })), sentences(words));
  fill($("#q-curves"), q && qCurvesCard(line, q));
}

export async function showVersions(refresh) {
  const { policies, serving, pinned } = await operator.get("operator/policies");
  const pin = async (version) => {
    await operator.post("operator/pin", { version });
    await refresh();
  };
  const ask = (action, places, body) => async () => {
    if (await confirmed(t(action), t(`${action}Question`, places), () => operator.post(`operator/${action}`, body))) await refresh();
  };
  const rows = policies.toSorted((a, b) => b.version - a.version).map(({ version, created, calls, note }) => [
    [
      el("div", { class: "row" }, number(version), version === serving && tag(t(version === pinned ? "pinned" : "serving"), "good")),
      el("small", { class: "hint" }, moment(created)),
      note && el("small", { class: "hint note", lang: "en", dir: "auto" }, note),
    ],
    number(calls),
    el("div", { class: "row end" },
      version === pinned ? button(t("unpin"), () => pin(null)) : button(t("pin"), () => pin(version)),
      button(t("rollback"), ask("rollback", { version: number(version) }, { version }))),
  ]);
  fill($("#versions > div"),
    hint(t("versionsHint")),
    table([t("version"), t("calls"), el("span", { class: "unseen" }, t("actions"))], rows),
    el("div", { class: "row end" },
      pinned != null && button(t("unpinVersion", { version: number(pinned) }), () => pin(null)),
      button(t("rebuild"), ask("rebuild", {}, {}))));
}
