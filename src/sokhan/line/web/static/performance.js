// Success, turns and score over time, and the gain over the starting rules.

import { address, chosenTask, query } from "./address.js";
import { operator } from "./api.js";
import { intervalChart, lineChart } from "./charts.js";
import { card, el, hint, tag } from "./dom.js";
import { clock, day, instant, moment, number, percent, signed, t } from "./language.js";

const TEN_MINUTES = 600;
const TWO_DAYS = 2 * 24 * 3600;
const MEASURES = {
  success: { text: (value, digits) => percent(value, Math.max(digits - 2, 0)), digits: 3, least: 0.01 },
  turns: { text: number, digits: 1, least: 0.1 },
  score: { text: number, digits: 2, least: 0.1 },
};

const read = () => operator.get(`operator/performance?${query(address().asked)}`);

export async function measures() {
  const { overall, stretches } = await read();
  return Object.keys(MEASURES).map((name) => measureCard(name, overall, stretches));
}

export const gain = async () => gainContent((await read()).gain);

function measureCard(name, overall, stretches) {
  const { text, digits, least } = MEASURES[name];
  const basis = chosenTask() ? "overEpisodes" : name === "score" ? "overScored" : "overCalls";
  const headline = el("p", { class: "headline" }, el("strong", {}, text(overall?.[name], digits)),
    el("span", { class: "hint" }, t(basis, { calls: number(overall?.[name === "score" ? "scored" : "calls"] ?? 0) })));
  const values = stretches.map((stretch) => stretch[name]);
  if (values.filter((value) => value != null).length < 2) return card(t(name), headline, hint(t("noCurveYet")));

  const span = overall.last - overall.first;
  const tickText = span > TWO_DAYS ? day : span > TEN_MINUTES ? clock : instant;
  const last = stretches.length - 1;
  return card(t(name), headline, lineChart({
    title: t(name),
    x: stretches.map((_, index) => index),
    xName: t("time"),
    xText: (index) => moment(stretches[index].first),
    xTicks: [...new Set([0, Math.floor(last / 2), last])].map((index) => [index, tickText(stretches[index].first)]),
    series: [{ name: t(name), values }],
    yText: text,
    yLeast: least,
  }));
}

function gainContent(gain) {
  const { learned, rules, points, low, high } = gain;
  const counts = { learned: number(learned.calls), rules: number(rules.calls) };
  if (points == null) return el("p", {}, t("tooFew", { ...counts, fewest: number(gain.fewest_calls) }));
  const [finding, tone] = low > 0 ? ["better", "good"] : high < 0 ? ["worse", "bad"] : ["unclear", "warn"];
  const interval = t("interval", { low: signed(low), high: signed(high) });
  return el("div", { class: "halves" },
    el("div", {},
      el("p", { class: "headline" }, el("strong", { dir: "ltr" }, signed(points)), t("pointsACall"), tag(t(finding), tone)),
      el("p", {}, interval),
      hint(t("gainBasis", { ...counts, learnedScore: number(learned.score, 2), rulesScore: number(rules.score, 2) }))),
    intervalChart(interval, gain));
}
