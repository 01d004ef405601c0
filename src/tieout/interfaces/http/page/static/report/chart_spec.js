// Adapts a report's Vega-Lite, which is written for paper, to the page's width, theme and pointer.
import { locale } from "../lib/words.js";

const SERIES = Array.from({ length: 8 }, (_, index) => `var(--series-${index + 1})`);
const GROUP_GAP = 10;
const MAX_BARS_HEIGHT = 540;
const LINES_HEIGHT = 220;

/** A thin line is hard to point at, so the point nearest to the pointer answers for it. */
const NEAREST_POINT = {
  mark: { type: "point", filled: true, size: 110 },
  params: [{ name: "near", select: { type: "point", on: "pointermove", clear: "pointerout", nearest: true } }],
  encoding: { opacity: { condition: { param: "near", empty: false, value: 1 }, value: 0 } },
};

export const panelsOf = (chart) => (chart.vconcat ?? [chart]).map((panel) => ({ ...panel, config: chart.config }));

export function heightOf({ data, encoding: { y, yOffset }, height }) {
  const distinct = ({ field }) => new Set(data.values.map((datum) => datum[field])).size;
  if (!height.step) return LINES_HEIGHT;
  if (yOffset) return distinct(y) * (distinct(yOffset) * height.step + GROUP_GAP);
  return Math.min(distinct(y) * height.step, MAX_BARS_HEIGHT);
}

/** Each datum gains `_index`, its place in `tipsOf`. */
export function fitted(panel, width) {
  const { data, mark, encoding, config } = structuredClone(panel);
  if (encoding.color?.scale?.range) encoding.color.scale.range = [SERIES[0], "var(--series-earlier)"];
  if (encoding.x.axis?.labelOverlap) encoding.x.axis.labelOverlap = "parity"; // evenly spaced at any width
  const line = { mark: { ...mark, strokeWidth: mark.point ? 2 : 1.25 } };
  return {
    ...(mark.type === "line" ? { layer: [line, NEAREST_POINT] } : { mark }),
    encoding,
    data: { values: data.values.map((datum, index) => ({ ...datum, _index: index })) },
    width,
    height: heightOf(panel),
    autosize: { type: "fit-x", contains: "padding" },
    config: themed(config, width),
  };
}

/** Colours are the page's variables, so a change of theme needs no redrawing. */
const themed = (config, width) => ({
  ...config,
  aria: false,
  font: getComputedStyle(document.body).fontFamily,
  background: null,
  padding: 4,
  mark: { color: SERIES[0] },
  range: { category: SERIES },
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

/** What to say of each datum. An amount is given as the table prints it, so that the two can never seem to differ. */
export function tipsOf({ data, encoding: { x, y, color } }, { columns, rows, printed }) {
  const [amount, place] = x.type === "quantitative" ? [x, y] : [y, x];
  const fractions = Boolean(amount.axis?.format?.endsWith("%"));
  const positions = [...columns.keys()].filter((at) => columns[at].numeric && columns[at].fraction === fractions);
  const likeliestLast = positions.sort(
    (a, b) => (columns[a].title === amount.title) - (columns[b].title === amount.title),
  );
  const spelling = new Map(
    likeliestLast.flatMap((at) => rows.map((row, index) => [Number(row[columns[at].name] ?? NaN), printed[index][at]])),
  );
  return data.values.map((datum) => ({
    label: [datum[place.field], color && datum[color.field]].filter(Boolean).join(" · "),
    title: amount.title,
    amount: spelling.get(datum[amount.field]) ?? datum[amount.field]?.toLocaleString(locale),
  }));
}
