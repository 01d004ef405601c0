// A section's Vega-Lite chart. Vega is fetched when a chart first comes into view, and the chart follows its width.
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { fitted, heightOf, panelsOf, tipOf, typesOf } from "./chart_spec.js";
import { switcher } from "./switcher.js";

const AXES_HEIGHT = 52;
// The content policy forbids eval and style elements, so expressions are interpreted and the styles are the page's.
const OPTIONS = { mode: "vega-lite", renderer: "svg", ast: true, defaultStyle: false, tooltip: false, actions: false };

/**
 * It needs nothing but the section, so it can stand anywhere. `type` is the one to start with, `onType` is told of the
 * user's choice of another, and `onPick` of a click on a mark, as `{ section, row, column, anchor }`.
 */
export function chart(section, { type, onType, onPick } = {}) {
  const tip = h(".tooltip", { hidden: true });
  const picture = h(".plots", { role: "img", "aria-label": t.report.chart(section.title) });
  const pick = onPick && (({ row, column }, anchor) => column && onPick({ section, row, column, anchor }));
  const draw = (chosen) =>
    fill(
      picture,
      panelsOf(section.chart, chosen).map((spec) => panel(spec, tip, pick)),
    );

  // Where the table is shaded as a heat map, the chart does not repeat it.
  const types = typesOf(section.chart).filter((each) => each !== "heatmap" || type === each);
  const first = types.includes(type) ? type : types[0];
  const choices = types.map((each) => [each, t.report.chartTypes[each]]);
  const change = (chosen) => {
    draw(chosen);
    onType?.(chosen);
  };
  const caption = h(
    "figcaption",
    h("span", section.chart.title?.subtitle),
    types.length > 1 && switcher(t.report.chartType, choices, first, change),
  );
  draw(first);
  const onpointerleave = ({ pointerType }) => (tip.hidden ||= pointerType === "mouse"); // a finger leaves at once
  return h("figure.chart", { onpointerleave }, caption, picture, tip);
}

function panel(spec, tip, pick) {
  const element = h(pick ? ".plot.pickable" : ".plot");
  let drawn = { width: 0 };
  let drawing = Promise.resolve();

  async function draw() {
    const width = element.clientWidth;
    if (width === drawn.width) return;
    drawn.finalize?.();
    drawn = { width };
    if (!width) return;
    await import("/static/vega.js");
    const holder = h("div", { "aria-hidden": "true" });
    const { view, finalize } = await window.vegaEmbed(holder, fitted(spec, width), OPTIONS);
    drawn.finalize = finalize;
    // Over a line, the item is the region nearest to a point, and holds that point's own item.
    const datumOf = (item) => spec.data.values[(item?.datum?.datum ?? item?.datum)?._index];
    const point = (event, item) => showTip(tip, event, datumOf(item) && tipOf(datumOf(item), spec));
    view.addEventListener("pointermove", point).addEventListener("pointerdown", point);
    view.addEventListener("click", (event, item) => datumOf(item) && pick?.(datumOf(item), anchorAt(event)));
    fill(element, holder);
    element.classList.add("drawn");
  }

  function failed(error) {
    fill(element, h("p.soft.small", t.report.noChart));
    reportError(error);
  }

  const sizes = new ResizeObserver(() => (drawing = drawing.then(draw).catch(failed)));
  const sight = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    sight.disconnect();
    sizes.observe(element);
  });
  sight.observe(element);
  element.style.setProperty("--height", `${heightOf(spec) + AXES_HEIGHT}px`); // so that nothing jumps when it is drawn
  return element;
}

const anchorAt = ({ clientX, clientY }) => ({ getBoundingClientRect: () => new DOMRect(clientX, clientY) });

function showTip(tip, event, content) {
  tip.hidden = !content;
  if (!content) return;
  fill(tip, h("strong", content.label), h("span.soft", content.title), h("span.amount", content.amount));
  const frame = tip.parentElement.getBoundingClientRect();
  const left = Math.min(event.clientX - frame.left + 12, frame.width - tip.offsetWidth);
  tip.style.translate = `${Math.max(left, 0)}px ${event.clientY - frame.top - tip.offsetHeight - 12}px`;
}
