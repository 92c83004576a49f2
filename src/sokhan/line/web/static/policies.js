// What the serving policy does, and the versions that can be pinned or gone back to.

import { chosenTask, query } from "./address.js";
import { operator } from "./api.js";
import { button, confirmed, el, hint, table, tag, toast } from "./dom.js";
import { habitList } from "./habits.js";
import { moment, number, separated, t } from "./language.js";
import { refresh } from "./parts.js";
import { qCurvesChart } from "./q-curves.js";
import { said } from "./server-words.js";

const readPolicy = () => operator.get(`operator/policy?${query({ task: chosenTask() })}`);
export const readVersions = () => operator.get(`operator/policies?${query({ task: chosenTask() })}`);

export async function policyInWords(line) {
  const { task, version, calls, habits } = await readPolicy();
  return [hint(separated(line.about(task).label, t("policyIs", { version: number(version), calls: number(calls) }))), habitList(line.about(task), habits)];
}

export async function qCurves(line) {
  const { task, q } = await readPolicy();
  return q && qCurvesChart(line.about(task), q);
}

export async function rollBack(version, task) {
  const pinned = (await readVersions()).pins[task];
  const question = [t("rollbackQuestion", { version: number(version) }), pinned && t("rollbackUnpins", { version: number(pinned) })];
  const submit = async () => {
    const { unpinned } = await operator.post("operator/rollback", { version });
    toast([t("rolledBack", { version: number(version) }), unpinned && t("nowUnpinned", { version: number(unpinned) })].filter(Boolean).join(" "));
  };
  if (await confirmed(t("rollback"), question.filter(Boolean).join(" "), submit)) await refresh();
}

export async function versionList(line) {
  const { policies, tasks, trials, pins } = await readVersions();
  const pin = (version, task) => operator.post("operator/pin", { version, task }).then(refresh);
  const rebuild = async () => {
    if (await confirmed(t("rebuild"), t("rebuildQuestion"), () => operator.post("operator/rebuild", { task: chosenTask() }))) await refresh();
  };
  const rows = policies.map(({ version, created, calls, note, task_name: task }) => [
    [
      el("div", { class: "row" }, number(version),
        version === tasks[task].serving && tag(t(version === pins[task] ? "pinned" : "serving"), "good"),
        version === pins[task] && version !== tasks[task].pinned && tag(t("pinLapsed"), "warn"),
        trials.some((trial) => trial.version === version && !trial.displaced) && tag(t("ruling.trial"))),
      el("small", { class: "hint" }, separated(line.about(task).label, moment(created))),
      note && el("small", { class: "hint note" }, said(note)),
    ],
    number(calls),
    el("div", { class: "row end" },
      version === pins[task] ? button(t("unpin"), () => pin(null, task)) : button(t("pin"), () => pin(version, task)),
      button(t("rollback"), () => rollBack(version, task))),
  ]);
  return [
    hint(t("versionsHint")),
    table([t("version"), t("calls"), el("span", { class: "unseen" }, t("actions"))], rows),
    el("div", { class: "row end" },
      Object.entries(pins).map(([task, pinned]) => button(t("unpinVersion", { version: number(pinned) }), () => pin(null, task))),
      button(t("rebuild"), rebuild)),
  ];
}
