// A section's Vega-Lite chart. Vega is fetched when a chart first comes into view, and the chart follows its width.
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { fitted, heightOf, panelsOf, tipsOf } from "./chart_spec.js";

const AXES_HEIGHT = 52;
// The content policy forbids eval and style elements, so expressions are interpreted and the styles are the page's.
const OPTIONS = { mode: "vega-lite", renderer: "svg", ast: true, defaultStyle: false, tooltip: false, actions: false };

export function chart(section) {
  const tip = h(".tooltip", { hidden: true });
  const subtitle = section.chart.title?.subtitle;
  const panels = panelsOf(section.chart).map((spec) => panel(spec, section, tip));
  const picture = h("div", { role: "img", "aria-label": t.report.chart(section.title) }, panels);
  const onpointerleave = ({ pointerType }) => (tip.hidden ||= pointerType === "mouse"); // a finger leaves at once
  return h("figure.chart", { onpointerleave }, subtitle && h("figcaption", subtitle), picture, tip);
}

function panel(spec, section, tip) {
  const element = h(".plot");
  let drawn = { width: 0 };
  let drawing = Promise.resolve();

  async function draw() {
    const width = element.clientWidth;
    if (width === drawn.width) return;
    drawn.finalize?.();
    drawn = { width };
    if (!width) return;
    await import("/static/vega.js");
    const tips = tipsOf(spec, section);
    const holder = h("div", { "aria-hidden": "true" });
    const { view, finalize } = await window.vegaEmbed(holder, fitted(spec, width), OPTIONS);
    drawn.finalize = finalize;
    // Over a line, the item is the region nearest to a point, and holds that point's own item.
    const point = (event, item) => showTip(tip, event, tips[(item?.datum?.datum ?? item?.datum)?._index]);
    view.addEventListener("pointermove", point).addEventListener("pointerdown", point);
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

function showTip(tip, event, content) {
  tip.hidden = !content;
  if (!content) return;
  fill(tip, h("strong", content.label), h("span.soft", content.title), h("span.amount", content.amount));
  const frame = tip.parentElement.getBoundingClientRect();
  const left = Math.min(event.clientX - frame.left + 12, frame.width - tip.offsetWidth);
  tip.style.translate = `${Math.max(left, 0)}px ${event.clientY - frame.top - tip.offsetHeight - 12}px`;
}
