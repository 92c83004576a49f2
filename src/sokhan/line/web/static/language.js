// The page's own language: its labels, its direction, and how it writes numbers and times.

import en from "./en.js";
import fa from "./fa.js";

const LANGUAGES = { en, fa };
let code = "en";

export const chosenLanguage = () => localStorage.getItem("language");
export const otherLanguage = () => (code === "en" ? "fa" : "en");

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

/** A label with its {places} filled. Each is isolated, as it may run the other way from the sentence round it. */
export function t(key, places = {}, language = code) {
  const label = (LANGUAGES[language] ?? en)[key] ?? key;
  return label.replace(/\{(\w+)\}/g, (_, name) => `\u2068${places[name]}\u2069`);
}

const formatted = (value, options) => (value == null ? "–" : value.toLocaleString(t("locale"), options));
const places = (digits) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });

export const number = (value, digits = 0) => formatted(value, places(digits));
export const signed = (value) => formatted(value, { ...places(2), signDisplay: "exceptZero" });
export const percent = (value, digits = 0) => formatted(value, { style: "percent", ...places(digits) });
export const separated = (...parts) => parts.filter(Boolean).flatMap((part) => [t("separator"), part]).slice(1);
export const listed = (items) => new Intl.ListFormat(t("locale")).format(items);

const DAY = { day: "numeric", month: "short" };
const CLOCK = { hour: "2-digit", minute: "2-digit" };

export const day = (seconds) => formatted(new Date(seconds * 1000), DAY);
export const calendarDay = (iso) => formatted(new Date(iso), { day: "numeric", month: "long", year: "numeric", timeZone: "UTC" });
export const clock = (seconds) => formatted(new Date(seconds * 1000), CLOCK);
export const instant = (seconds) => formatted(new Date(seconds * 1000), { ...CLOCK, second: "2-digit" });
export const moment = (seconds) => formatted(new Date(seconds * 1000), { ...DAY, ...CLOCK });
