// Adapts a report's Vega-Lite, which is written for paper, to the page's width, theme and pointer.
import { locale } from "../lib/words.js";

const GROUP_GAP = 10;
const MAX_HEIGHT = 220;
const MAX_BARS_HEIGHT = 640;

/** The page's variable for each colour of report/chart/style.py. A change of theme then needs no redrawing. */
const SERIES = ["#2f6fde", "#f29b38", "#2aa889", "#e2596b", "#8a6fd6", "#45b5d9", "#b08a5a", "#7d8b99"];
const COLOURS = new Map([
  ...SERIES.map((colour, index) => [colour, `var(--series-${index + 1})`]),
  ["#b4c0d0", "var(--series-earlier)"],
  ["#1c2430", "var(--ink)"],
  ["#ffffff", "var(--paper)"],
]);
const COLOURED = new Set(["color", "fill", "stroke", "range", "category", "value"]);

/** A thin line is hard to point at, so the point nearest to the pointer answers for it. */
const NEAREST_POINT = {
  mark: { type: "point", filled: true, size: 110 },
  params: [{ name: "near", select: { type: "point", on: "pointermove", clear: "pointerout", nearest: true } }],
  encoding: { opacity: { condition: { param: "near", empty: false, value: 1 }, value: 0 } },
};

/** The types that the chart can be drawn as, its own first. An older stored report names none. */
export const typesOf = ({ usermeta }) => (usermeta?.type ? [usermeta.type, ...Object.keys(usermeta.others ?? {})] : []);

export const panelsOf = (chart, type) =>
  (chart.vconcat ?? [chart]).map(({ data, mark, layer, encoding, height }, index) => ({
    data,
    config: chart.config,
    ...(chart.usermeta?.others?.[type]?.[index] ?? { layer: layer ?? [{ mark }], encoding, height }),
  }));

export function heightOf({ data, encoding: { y, yOffset }, height }) {
  const distinct = ({ field }) => new Set(data.values.map((datum) => datum[field])).size;
  if (height.step) return distinct(y) * (yOffset ? distinct(yOffset) * height.step + GROUP_GAP : height.step);
  return Math.min(height, ["ordinal", "nominal"].includes(y?.type) ? MAX_BARS_HEIGHT : MAX_HEIGHT);
}

/** Each datum gains `_index`, its place among the panel's data. */
export function fitted({ data, ...panel }, width) {
  const { layer, encoding, config, title } = JSON.parse(JSON.stringify(panel), recoloured);
  if (encoding.x?.axis?.labelOverlap) encoding.x.axis.labelOverlap = "parity"; // evenly spaced at any width
  return {
    title,
    layer: layer.some(({ mark }) => mark.type === "line") ? [...layer, NEAREST_POINT] : layer,
    encoding,
    data: { values: data.values.map((datum, index) => ({ ...datum, _index: index })) },
    width,
    height: heightOf({ data, ...panel }),
    autosize: { type: "fit-x", contains: "padding" },
    config: themed(config, width),
  };
}

function recoloured(key, value) {
  const swap = (each) => COLOURS.get(each) ?? each;
  return !COLOURED.has(key) ? value : Array.isArray(value) ? value.map(swap) : swap(value);
}

const themed = (config, width) => ({
  ...config,
  aria: false,
  font: getComputedStyle(document.body).fontFamily,
  background: null,
  padding: 4,
  title: { color: "var(--soft)" },
  axis: {
    ...config.axis,
    labelColor: "var(--soft)",
    titleColor: "var(--soft)",
    gridColor: "var(--rule)",
    labelLimit: width / 3,
    labelOverlap: true,
  },
  axisBand: { labelOverlap: false },
  legend: {
    ...config.legend,
    labelColor: "var(--soft)",
    labelLimit: 110,
    columns: Math.max(2, Math.floor(width / 110)),
  },
});

/** What to say of a datum. Its `text` is the table's own, so that the two can never seem to differ. */
export function tipOf(datum, { encoding: { x, y, color }, title }) {
  const [amount, place] = x?.type === "quantitative" ? [x, y] : [y, x];
  return {
    label: [datum.label ?? datum[place.field], datum.series ?? datum[color?.field]].filter(Boolean).join(" · "),
    title: amount?.title ?? title?.text,
    amount: datum.text ?? datum[amount.field]?.toLocaleString(locale),
  };
}
