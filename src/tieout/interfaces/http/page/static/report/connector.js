// Connects a figure with its cells: all are highlighted, and a red line runs from the figure to the cells.
import { fill, svg } from "../lib/dom.js";

const INSET = 9;
const DOT = 2.5;
const MARGIN = 24;

export const cellsOf = (figure) => (figure.cell ? [figure.cell] : figure.cells);

export function createConnector(report, controls, tables) {
  const canvas = svg("svg.connector", { "aria-hidden": "true" });
  const sizes = new ResizeObserver(draw);
  let control = null;
  report.append(canvas);
  report.addEventListener("scroll", draw, { capture: true, passive: true });
  report.addEventListener("redrawn", draw);

  /** With no index, clears the selection. */
  function select(index, cells = []) {
    control = controls[index] ?? null;
    for (const each of controls) {
      each.classList.toggle("marked", each === control);
      each.ariaExpanded = `${each === control}`;
    }
    for (const [queryId, table] of tables) table.mark(cells.filter((cell) => cell.query_id === queryId));
    sizes.disconnect();
    draw();
    if (!control) return;
    sizes.observe(report);
    canvas.animate({ clipPath: ["inset(0 0 100% 0)", "inset(0)"] }, { duration: prefersStillness() ? 0 : 700, easing: "ease-out" });
    const first = report.querySelector("td.marked");
    if (first) show(first);
  }

  /** Scrolls so that the cell can be seen, and the figure too if there is room for both. */
  function show(target) {
    [...tables.values()].find((table) => table.element.contains(target)).reveal(target);
    const style = getComputedStyle(document.documentElement);
    const ceiling = parseFloat(style.scrollPaddingTop) + MARGIN;
    const floor = innerHeight - parseFloat(style.scrollPaddingBottom) - MARGIN;
    const toFigure = Math.min(control.getBoundingClientRect().top - ceiling, 0);
    scrollBy(0, Math.max(toFigure, target.getBoundingClientRect().bottom - floor));
  }

  function point(cell) {
    const target = tables.get(cell.query_id).cell(cell);
    tables.get(cell.query_id).reveal(target);
    show(target);
    target.animate({ outlineColor: ["currentColor", "transparent"] }, 1400);
  }

  function draw() {
    if (!control?.isConnected) return fill(canvas);
    const origin = report.getBoundingClientRect();
    const figure = control.getBoundingClientRect();
    const start = { x: figure.left + figure.width / 2 - origin.left, y: figure.bottom + DOT - origin.top };
    const columns = Map.groupBy(visibleCells(report, origin), ({ x, top }) => `${Math.round(x)} ${top}`);
    fill(
      canvas,
      [...columns.values()].map((dots) => line(start, dots)),
    );
  }

  return { controls, select, point };
}

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A point in each marked cell that is not scrolled away, and the top of its table. */
function* visibleCells(report, origin) {
  for (const scroller of report.querySelectorAll(".scroller")) {
    const frame = scroller.getBoundingClientRect();
    const below = scroller.querySelector("thead th").getBoundingClientRect().bottom;
    for (const cell of scroller.querySelectorAll("td.marked")) {
      const box = cell.getBoundingClientRect();
      const [x, y] = [box.left + INSET, box.top + box.height / 2];
      if (y > frame.bottom) break;
      if (y > below && x > frame.left && x < frame.right) {
        yield { x: x - origin.left, y: y - origin.top, top: frame.top - origin.top };
      }
    }
  }
}

/** A curve to the top of the column, then straight down through its dots. */
function line(start, dots) {
  const { x, y, top } = dots.at(-1);
  const middle = (start.y + top) / 2;
  return [
    svg("path", { d: `M${start.x} ${start.y} C${start.x} ${middle} ${x} ${middle} ${x} ${top} V${y}` }),
    [start, ...dots].map((dot) => svg("circle", { cx: dot.x, cy: dot.y, r: DOT })),
  ];
}
