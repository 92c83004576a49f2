// What the desk shows is all in the page's address, so that any view can be kept, sent on or gone back to.

import { el, field, fill, option } from "./dom.js";
import { dayInFigures, daysAgo, language, t } from "./language.js";

/** A route's query, less the parts that are not given. */
export const query = (parts) => new URLSearchParams(Object.entries(parts).filter(([, value]) => value));

/** `#calls/9f2c?q=Yazd` is the `view` "calls", the `id` "9f2c" and what is `asked`. */
export function address() {
  const [path, ...search] = location.hash.slice(1).split("?");
  const [view, id] = path.split("/");
  return { view, id, asked: Object.fromEntries(new URLSearchParams(search.join("?"))) };
}

export const addressOf = (view, asked = {}) => `#${view}?${query(asked)}`.replace(/\?$/, "");
export const link = (text, href) => el("a", { href }, text);
export const callLink = (text, id) => link(text, `#calls/${id}`);

/** The one that the view is about, if any. */
export const chosenTask = () => address().asked.task ?? null;

/** The choice stays as it was, if the line still has that task. `none` words the option of choosing no task. */
export function offerTasks(select, line, none) {
  const chosen = select.value;
  fill(select, none && option("", none), line.tasks.map(({ name, label }) => option(name, label)));
  if (line.tasks.some(({ name }) => name === chosen)) select.value = chosen;
  (select.closest("label") ?? select).hidden = !line.tasks.length;
  return select;
}

/** `options` are [value, text] pairs. */
export function choice(name, label, options) {
  const select = el("select", { name, onchange: ({ target }) => target.form.requestSubmit() }, options.map((each) => option(...each)));
  select.value = address().asked[name] ?? "";
  return field(label, select);
}

export const taskChoice = (line) =>
  line.tasks.length > 0 && choice("task", t("task"), [["", t("allTasks")], ...line.tasks.map(({ name, label }) => [name, label])]);

export const periodChoice = () =>
  choice("since", t("period"), [["", t("period.all")], ...[30, 7, 1].map((days) => [daysAgo(days - 1), t(`period.${days}`)])]);

/** A browser's own date box is Gregorian, so the Persian page takes a typed one. */
export function dayBox(name) {
  const value = address().asked[name] ?? "";
  const isGregorian = /^\d{4}-\d\d-\d\d$/.test(value) && value > "1900";
  const typed = { value: isGregorian ? dayInFigures(value) : value, placeholder: dayInFigures(daysAgo(0)), dir: "ltr", size: 10 };
  return field(t(`day.${name}`), el("input", { name, ...(language() === "en" && (isGregorian || !value) ? { type: "date", value } : typed) }));
}

/** Sending it goes to the address that its fields make. `again` is for when that is the one on show. */
export function filters(again, ...fields) {
  const onsubmit = (event) => {
    event.preventDefault();
    const next = addressOf(address().view, Object.fromEntries(new FormData(event.target)));
    return next === location.hash ? again() : (location.hash = next);
  };
  return el("form", { class: "row fields", onsubmit }, fields);
}
