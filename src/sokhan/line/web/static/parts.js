// The cards of the desk. Each reads what it shows by itself, so that a slow or failed report holds up no other.

import { el, fill } from "./dom.js";

/** `content` gives what goes under the title, or null to hide the card. `bare` leaves out the card round it. */
export function part(id, title, content, { bare, tone = "" } = {}) {
  const body = el("div", { class: bare });
  const node = bare ? body : el("section", { class: `card ${tone}` }, el("h2", {}, title), body);
  let latest = 0;
  node.read = async () => {
    const mine = ++latest;
    const shown = await Promise.resolve().then(content).catch(({ message }) => el("p", { class: "problem", role: "alert" }, message));
    if (mine !== latest) return;
    node.hidden = shown === null;
    fill(body, shown);
  };
  return Object.assign(node, { id });
}

/** Reads the parts on show again, in place. */
export const refresh = () => Promise.all([...document.querySelectorAll("#desk [id]")].map((node) => node.read?.()));
