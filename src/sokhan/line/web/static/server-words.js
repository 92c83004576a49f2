// The server words and stores its sentences in English. A page in another language finds each in a table of templates.

import { el } from "./dom.js";
import { figures, filled, language, listed, t } from "./language.js";
import fa from "./server-fa.js";

const WITHIN = "(?:(?![.?] )[^\\n])+?";
const END = "(?:[.?](?:\\s+|$)|\\n|$)";
const UNKNOWN = new RegExp(`${WITHIN}${END}|\\s+`, "y");
const ONE_WORD = ["line", "name", "place"];

/** A template is a sentence less its last mark, or ends in a colon and comes before one. */
function compiled([english, own]) {
  const group = (_, name) => `(?<${name}>${ONE_WORD.includes(name) ? "\\S+?" : WITHIN})`;
  const pattern = english.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(/\{(\w+)\}/g, group);
  return { pattern: new RegExp(`${pattern}${english.endsWith(":") ? "\\s" : END}`, "y"), own };
}

const TABLES = { fa: { ...fa, sentences: Object.entries(fa.sentences).map(compiled), phrases: Object.entries(fa.phrases).map(compiled) } };

let labels = new Map();

/** The server speaks of tasks and slots by the names that the task's file gives them. */
export function useLabelsOf(line) {
  labels = new Map([line, ...line.tasks].flatMap((task) => [task, ...task.slots]).map(({ name, label }) => [name, label]));
}

/** The place `text` holds a user's own words, which stay as they are. */
function found(templates, text, at) {
  for (const { pattern, own } of templates) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) continue;
    const places = Object.entries(match.groups ?? {}).map(([name, part]) => [name, name === "text" ? part : place(part)]);
    return [at + match[0].length, filled(own, Object.fromEntries(places))];
  }
  return null;
}

/** A figure, a phrase of the server's, a name, or a list of such. A file loses its folder. */
function place(text) {
  const [items, { phrases, marks }] = [text.split(/, | and /), TABLES[language()]];
  if (/^[\d.,%-]+$/.test(text)) return figures(text).replace(/[.,%]/g, (mark) => marks[mark]);
  if (items.length > 1) return listed(items.map(place));
  return found(phrases, text, 0)?.[1] ?? labels.get(text) ?? text.replace(/^\/.*\//, "");
}

export function said(text) {
  if (!TABLES[language()]) return text;
  const parts = [];
  let isWhole = true;
  for (let at = 0; at < text.length;) {
    const [end, words] = found(TABLES[language()].sentences, text, at) ?? [];
    UNKNOWN.lastIndex = at;
    at = end ?? (UNKNOWN.test(text) ? UNKNOWN.lastIndex : text.length);
    isWhole &&= end != null;
    parts.push(words, text[at - 1] === "\n" ? "\n" : words && " ");
  }
  return [...parts, isWhole ? "" : t("moreInEnglish")].join("").trim();
}

export const sentences = (lines) => el("ul", { class: "sentences" }, lines.map((line) => el("li", {}, said(line))));
