// A page's own language: its labels, its direction, and how it writes numbers and times.

import en from "./shared-en.js";
import fa from "./shared-fa.js";

const LANGUAGES = { en: { ...en }, fa: { ...fa } };
let code = "en";
let timeZone;

export const language = () => code;
export const chosenLanguage = () => localStorage.getItem("language");
export const otherLanguage = () => (code === "en" ? "fa" : "en");

/** Those that only the operator's page needs, by language. */
export function addLabels(more) {
  for (const [name, labels] of Object.entries(more)) Object.assign(LANGUAGES[name], labels);
}

export function useLanguage(wanted) {
  code = wanted in LANGUAGES ? wanted : "en";
  Object.assign(document.documentElement, { lang: code, dir: t("direction") });
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = t(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = t(node.dataset.label);
}

export function switchLanguage() {
  localStorage.setItem("language", otherLanguage());
  useLanguage(otherLanguage());
}

/** Times are told as the line's callers have them, wherever the operator is. */
export const useTimeZone = (name) => (timeZone = name);

/** Where text may run the other way from the sentence round it. */
export const isolated = (text) => (code === "en" && !/\p{Script=Arabic}/u.test(text) ? text : `\u2068${text}\u2069`);
export const filled = (label, places) => label.replace(/\{(\w+)\}/g, (_, name) => isolated(places[name]));
export const hasLabel = (key) => key in LANGUAGES[code];
export const t = (key, places = {}, language = code) => filled((LANGUAGES[language] ?? en)[key] ?? key, places);

const formatted = (value, options) => (value == null ? "–" : value.toLocaleString(t("locale"), options));
const places = (digits) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });

export const number = (value, digits = 0) => formatted(value, places(digits));
export const signed = (value) => formatted(value, { ...places(2), signDisplay: "exceptZero" });
export const percent = (value, digits = 0) => formatted(value, { style: "percent", ...places(digits) });
export const separated = (...parts) => parts.filter(Boolean).flatMap((part) => [t("separator"), part]).slice(1);
export const listed = (items) => new Intl.ListFormat(t("locale")).format(items);

/** A number, a time or a reference in the page's digits. A code with letters stays as it would be typed. */
export const figures = (text) => (/[a-z]/i.test(text) ? text : String(text).replace(/\d/g, (digit) => number(Number(digit))));
export const typedFigures = (text) => text.replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) % 16);

const DAY = { day: "numeric", month: "short" };
const CLOCK = { hour: "2-digit", minute: "2-digit" };
const at = (seconds, options) => formatted(new Date(seconds * 1000), { ...options, timeZone });
const onDay = (iso, options) => formatted(new Date(iso), { ...options, year: "numeric", timeZone: "UTC" });

export const day = (seconds) => at(seconds, DAY);
export const clock = (seconds) => at(seconds, CLOCK);
export const instant = (seconds) => at(seconds, { ...CLOCK, second: "2-digit" });
export const moment = (seconds) => at(seconds, { ...DAY, ...CLOCK, ...(isThisYear(seconds) || { year: "numeric" }) });
export const calendarDay = (iso) => onDay(iso, { day: "numeric", month: "long" });
export const dayInFigures = (iso) => onDay(iso, { day: "2-digit", month: "2-digit" });
export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toLocaleDateString("sv", { timeZone });

const isThisYear = (seconds) => at(seconds, { year: "numeric" }) === at(Date.now() / 1000, { year: "numeric" });
