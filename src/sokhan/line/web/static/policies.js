// What the serving policy does, and the versions that can be pinned or gone back to.

import { operator } from "./api.js";
import { $, button, confirmed, el, fill, hint, sentences, table, tag } from "./dom.js";
import { moment, number, separated, t } from "./language.js";
import { showTrials } from "./learning.js";
import { qCurvesCard } from "./q-curves.js";
import { chosenTask, query } from "./tasks.js";

export async function showPolicy(line) {
  const { task, version, learner, calls, words, q } = await operator.get(`operator/policy?${query({ task: chosenTask() })}`);
  const about = t("policyIs", { version: number(version), learner, calls: number(calls) });
  fill($("#words > div"), hint(separated(line.about(task).label, about)), sentences(words));
  fill($("#q-curves"), q && qCurvesCard(line.about(task), q));
}

export async function showVersions(line, refresh) {
  const { policies, tasks, trials, rulings } = await operator.get(`operator/policies?${query({ task: chosenTask() })}`);
  showTrials(line, trials, rulings);
  const pin = async (version, task) => {
    await operator.post("operator/pin", { version, task });
    await refresh();
  };
  const ask = (action, places, body) => async () => {
    if (await confirmed(t(action), t(`${action}Question`, places), () => operator.post(`operator/${action}`, body))) await refresh();
  };
  const rows = policies.toSorted((a, b) => b.version - a.version).map(({ version, created, calls, note, task_name: task }) => [
    [
      el("div", { class: "row" }, number(version),
        version === tasks[task].serving && tag(t(version === tasks[task].pinned ? "pinned" : "serving"), "good"),
        trials.some((trial) => trial.version === version && !trial.displaced) && tag(t("ruling.trial"))),
      el("small", { class: "hint" }, separated(line.about(task).label, moment(created))),
      note && el("small", { class: "hint note", lang: "en", dir: "auto" }, note),
    ],
    number(calls),
    el("div", { class: "row end" },
      version === tasks[task].pinned ? button(t("unpin"), () => pin(null, task)) : button(t("pin"), () => pin(version, task)),
      button(t("rollback"), ask("rollback", { version: number(version) }, { version }))),
  ]);
  fill($("#versions > div"),
    hint(t("versionsHint")),
    table([t("version"), t("calls"), el("span", { class: "unseen" }, t("actions"))], rows),
    el("div", { class: "row end" },
      Object.entries(tasks).map(([task, { pinned }]) =>
        pinned != null && button(t("unpinVersion", { version: number(pinned) }), () => pin(null, task))),
      button(t("rebuild"), ask("rebuild", {}, { task: chosenTask() }))));
}
