// Choosing among a line's tasks. A line of one has no such choice.

import { $, fill, option } from "./dom.js";

/** The choice stays as it was, if the line still has that task. `none` words the option of choosing no task. */
export function offerTasks(select, line, none) {
  const chosen = select.value;
  fill(select, none && option("", none), line.tasks.map(({ name, label }) => option(name, label)));
  if (line.tasks.some(({ name }) => name === chosen)) select.value = chosen;
  (select.closest("label") ?? select).hidden = !line.tasks.length;
  return select;
}

/** The one that the operator's view is about, if any. */
export const chosenTask = () => $("#task").value || null;

/** A route's query, less the parts that are not given. */
export const query = (parts) => new URLSearchParams(Object.entries(parts).filter(([, value]) => value));
