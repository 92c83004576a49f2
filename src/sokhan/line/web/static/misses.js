// The commonest sentences that were not understood, and turning them into aliases and test sentences.

import { chosenTask, offerTasks, query } from "./address.js";
import { describeLine, operator } from "./api.js";
import { button, confirmed, el, field, fill, hint, modal, option, pause, table, tag, toast } from "./dom.js";
import { dayInFigures, daysAgo, figures, language, listed, number, separated, t } from "./language.js";
import { refresh } from "./parts.js";

const MOST_SECONDS = 30;

/** The line takes up an edited task once its files have settled. */
async function editing(edit) {
  const { task } = await describeLine();
  if (!(await edit())) return;
  await refresh();
  for (let waited = 0; waited < MOST_SECONDS && (await describeLine()).task === task; waited++) await pause(1000);
  await refresh();
}

export async function aliasList(line) {
  const { aliases } = await operator.get("operator/aliases");
  const rows = aliases.map(({ slot, value, alias, task }) => {
    const remove = () => confirmed(t("remove"), t("removeAliasQuestion", { alias }), () => operator.erase(`operator/aliases?${query({ slot, value, alias })}`));
    return [
      [el("div", { class: "sentence" }, t("lesson.name", { words: alias, value })), el("small", { class: "hint" }, separated(line.about(task).label, line.about(task).labelOf(slot)))],
      el("div", { class: "row end" }, button(t("remove"), () => editing(remove))),
    ];
  });
  return [
    rows.length ? table([t("alias"), el("span", { class: "unseen" }, t("actions"))], rows) : hint(t("noAliases")),
    listsFor(line, chosenTask()).length > 0 &&
      el("div", { class: "row end" }, button(t("addAlias"), () => editing(() => addAlias(line, { text: "", asked: [], task: chosenTask() })))),
  ];
}

export async function missList(line) {
  const { misses, latest_calls } = await operator.get(`operator/misses?${query({ task: chosenTask() })}`);
  const rows = misses.map((miss) => [
    [
      el("div", { class: "row" }, el("bdi", { class: "sentence" }, miss.text), miss.understood && tag(t("understoodNow"), "good")),
      el("small", { class: "hint" }, separated(
        line.about(miss.task).label,
        miss.asked.length > 0 && t("askedFor", { slots: listed(miss.asked.map(line.about(miss.task).labelOf)) }))),
    ],
    number(miss.count),
    el("div", { class: "row end" },
      listsFor(line, miss.task).length > 0 && button(t("addAlias"), () => editing(() => addAlias(line, miss))),
      button(t("addSentence"), () => addSentence(line, miss))),
  ]);
  return [
    hint(t(misses.length ? "missesHint" : "noMisses", { calls: number(latest_calls) })),
    misses.length > 0 && table([t("heard"), t("times"), el("span", { class: "unseen" }, t("actions"))], rows),
  ];
}

/** A text box that suggests a listed slot's values as one types. A list can be too long to send whole. */
function valueBox(id, place, attributes) {
  const suggestions = el("datalist", { id });
  let latest = 0;
  const suggest = async ({ target }) => {
    const asked = ++latest;
    const { values } = await operator.get(`operator/values?${query({ ...place(), like: target.value })}`);
    // Answers can come out of order.
    if (asked === latest) fill(suggestions, values.map((value) => option(value)));
  };
  return [el("input", { ...attributes, list: id, dir: "auto", autocomplete: "off", onfocus: suggest, oninput: suggest }), suggestions];
}

/** The listed slots of one task, or between tasks those of all. */
function listsFor(line, task) {
  const tasks = task || !line.tasks.length ? [{ ...line.about(task), name: task }] : line.tasks;
  return tasks.flatMap(({ name: task, label: within, slots }) =>
    slots.filter(({ kind }) => kind === "list").map(({ name, label }) =>
      ({ task, slot: name, label: separated(tasks.length > 1 && within, label) })));
}

function addAlias(line, { text, asked, task }) {
  const lists = listsFor(line, task);
  const choice = el("select", {}, lists.map(({ label }, index) => option(index, label)));
  choice.value = Math.max(lists.findIndex(({ slot }) => asked.includes(slot)), 0);
  const chosen = () => ({ task: lists[choice.value].task, slot: lists[choice.value].slot });
  return modal(t("addAlias"), [
    hint(t("aliasHint")),
    field(t("alias"), el("input", { name: "alias", value: text, required: true, dir: "auto" })),
    field(t("slot"), choice),
    field(t("value"), valueBox("alias-values", chosen, { name: "value", required: true })),
  ], {
    action: t("add"),
    submit: async (alias) => toast(t("added", await operator.post("operator/aliases", { ...alias, ...chosen() }))),
  });
}

const example = (kind) => ({ date: language() === "en" ? daysAgo(0) : dayInFigures(daysAgo(0)), time: figures("08:30") })[kind];

function slotBox(task, { name, label, kind }) {
  const attributes = { name: `slot.${name}`, placeholder: example(kind) };
  if (kind !== "yes_no") return field(label, valueBox(`values-${name}`, () => ({ task, slot: name }), attributes));
  return field(label, yesOrNo(attributes));
}

const yesOrNo = (attributes) => el("select", attributes, option("", t("neither")), option("yes", t("yes")), option("no", t("no")));

/** Between a line's tasks, the operator also says which one the sentence asks for. */
function addSentence(line, { text, asked, task: inHand }) {
  const wish = offerTasks(el("select", { onchange: () => showSlots() }), line, t("noTask"));
  const task = () => inHand ?? (wish.value || null);
  const slots = () => (line.tasks.length && !task() ? [] : line.about(task()).slots);
  const boxes = el("div", { class: "pairs" });
  const showSlots = () => fill(boxes, slots().map((slot) => slotBox(task(), slot)), field(t("answer"), yesOrNo({ name: "answer" })));
  showSlots();
  return modal(t("addSentence"), [
    hint(t("sentenceHint")),
    field(t("heard"), el("input", { name: "text", value: text, required: true, dir: "auto" })),
    line.tasks.length > 0 && !inHand && field(t("task"), wish),
    boxes,
  ], {
    action: t("add"),
    submit: async (given) => {
      const values = slots().map(({ name }) => [name, given[`slot.${name}`].trim()]).filter(([, value]) => value);
      const sentence = { text: given.text, slots: Object.fromEntries(values), answer: given.answer || null, asking: asked, task: task() };
      toast(t("added", await operator.post("operator/sentences", sentence)));
    },
  });
}
