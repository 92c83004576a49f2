// Line charts and an interval, in SVG. Places are percentages, so that text keeps its size at any width.

import { el, svg, table } from "./dom.js";
import { isolated, number, signed, t } from "./language.js";

/** Round values that span `values`, about `count` steps apart and no closer than `least`. */
function ticksFor(values, count, least = 0) {
  let [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max((high - low) / count, least) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= rough);
  [low, high] = [Math.floor(low / step), Math.ceil(high / step)];
  if (low === high) low -= 1;
  const ticks = Array.from({ length: high - low + 1 }, (_, index) => (low + index) * step);
  return { ticks, digits: Math.max(0, -Math.floor(Math.log10(step))) };
}

const scale = (low, high) => (value) => (high === low ? 50 : (100 * (value - low)) / (high - low));

/**
 * `series` are {name, values, dashed}, with a value or null for each of `x`.
 * `xTicks` are [place, text] pairs; without them the axis counts from its first to its last `x`.
 */
export function lineChart({ title, x, xName, series, xTicks, xText = number, xEnd = x.at(-1), yText = number, yLeast = 0.1 }) {
  const y = ticksFor(series.flatMap(({ values }) => values).filter((value) => value != null), 4, yLeast);
  const [across, down] = [scale(x[0], xEnd), scale(y.ticks.at(-1), y.ticks[0])];
  xTicks ??= ticksFor([x[0], xEnd], 5, 1).ticks.filter((at) => at >= x[0] && at <= xEnd).map((at) => [at, xText(at)]);

  const grid = y.ticks.map((tick) => [
    svg("line", { class: "grid", x1: 0, x2: "100%", y1: `${down(tick)}%`, y2: `${down(tick)}%` }),
    svg("text", { x: -8, y: `${down(tick)}%`, dy: "0.35em", "text-anchor": "end" }, yText(tick, y.digits)),
  ]);
  const axis = xTicks.map(([at, text]) =>
    svg("text", { x: `${across(at)}%`, y: "100%", dy: "1.6em", "text-anchor": "middle" }, isolated(text)));
  const lines = series.map(({ name, values, dashed }, index) => {
    const points = x.map((at, place) => [at, values[place]]).filter(([, value]) => value != null);
    const path = svg("polyline", { points: points.map(([at, value]) => `${across(at)},${down(value)}`).join(" ") });
    const dots = points.map(([at, value]) =>
      svg("circle", { cx: `${across(at)}%`, cy: `${down(value)}%`, r: points.length > 20 ? 2 : 3 },
        svg("title", {}, `${name}, ${xText(at)}: ${yText(value, 2)}`)));
    return svg("g", { class: seriesClass(index, dashed) },
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, path), !dashed && dots);
  });

  const key = series.map(({ name, dashed }, index) => el("span", { class: seriesClass(index, dashed) }, name));
  const rows = x.map((at, place) => [xText(at), ...series.map(({ values }) => yText(values[place], 2))]);
  return el("figure", { class: "chart" },
    series.length > 1 && el("div", { class: "row legend" }, key),
    el("div", { class: "plot", dir: "ltr" }, svg("svg", { role: "img", "aria-label": title }, grid, axis, lines)),
    el("details", {}, el("summary", {}, t("figuresBy", { axis: xName })), table([xName, ...series.map(({ name }) => name)], rows, title)));
}

const seriesClass = (index, dashed) => (dashed ? "series dashed" : `series colour-${index % 5}`);

/** An estimate and its interval, against zero. */
export function intervalChart(title, { low, points, high }) {
  const { ticks, digits } = ticksFor([0, low, high], 4, 0.1);
  const across = (value) => `${scale(ticks[0], ticks.at(-1))(value)}%`;
  const axis = ticks.map((tick) => [
    svg("line", { class: tick ? "grid" : "zero", x1: across(tick), x2: across(tick), y1: 0, y2: "100%" }),
    svg("text", { x: across(tick), y: "100%", dy: "1.6em", "text-anchor": "middle" }, number(tick, digits)),
  ]);
  const estimate = svg("g", { class: "series colour-0" },
    svg("line", { class: "span", x1: across(low), x2: across(high), y1: "50%", y2: "50%" }),
    svg("circle", { cx: across(points), cy: "50%", r: 7 }, svg("title", {}, signed(points))));
  return el("div", { class: "plot interval", dir: "ltr" }, svg("svg", { role: "img", "aria-label": title }, axis, estimate));
}
