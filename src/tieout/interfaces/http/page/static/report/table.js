// A section's rows, as its pivot or as a list: the first few until more are wanted, and with any cells marked.
import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { listGrid, pivotGrid } from "./grids.js";
import { switcher } from "./switcher.js";

const FIRST_ROWS = 8;
const SHOWN_WHOLE = 13;

/** It needs nothing but the section. `onPick` is told of a click on a cell, as `{ section, row, column, anchor }`. */
export function createTable(section, { onPick } = {}) {
  const pick = onPick && ((row, column) => (event) => onPick({ section, row, column, anchor: event.currentTarget }));
  const onSort = () => {
    draw();
    if (marked.length === 1) reveal(marked[0]);
  };
  const grids = { pivot: section.pivot && pivotGrid(section, { pick }), list: listGrid(section, { pick, onSort }) };
  let grid = grids.pivot ?? grids.list;
  let expanded = false;
  let [cited, marked] = [[], []];

  const [head, body, caption] = [h("thead"), h("tbody"), h("span.soft", section.pivot?.caption)];
  const scroller = h(".scroller", h("table", { "aria-label": section.title }, head, body));
  const more = button(".quiet", () => draw(!expanded));
  const layouts = section.pivot && switcher(t.table.layout, Object.entries(t.table.layouts), "pivot", show);
  const element = h(
    onPick ? ".table.pickable" : ".table",
    h("header", h("h3", section.title, caption), layouts),
    scroller,
    more,
    !section.printed.length && h("p.soft.small", t.table.empty),
  );

  function draw(expand = expanded) {
    expanded = expand;
    const { order, line } = grid;
    const long = order.length > SHOWN_WHOLE;
    if (head.firstChild !== grid.head) fill(head, grid.head); // or a header that was pressed would lose the focus
    fill(body, (long && !expanded ? order.slice(0, FIRST_ROWS) : order).map(line));
    fill(more, expanded ? t.table.fewer : t.table[section.truncated ? "first" : "all"](order.length));
    Object.assign(more, { hidden: !long, ariaExpanded: `${expanded}` });
    caption.hidden = grid !== grids.pivot || section.title.includes(section.pivot.caption);
    element.classList.toggle("pivot", grid === grids.pivot);
    scroller.classList.toggle("whole", !long);
    element.dispatchEvent(new Event("redrawn", { bubbles: true }));
  }

  function show(layout) {
    grid = grids[layout];
    draw();
    mark(cited);
  }

  const cell = (wanted) => grid.cell(wanted);

  function mark(cells) {
    for (const old of marked) old.classList.remove("marked");
    [cited, marked] = [cells, cells.map(cell)];
    for (const fresh of marked) fresh.classList.add("marked");
    if (marked.length) draw(expanded || marked.some((each) => !each.isConnected));
  }

  /** Brings a cell into view within the table. The page itself is the caller's to scroll. */
  function reveal(target) {
    if (!target.isConnected) draw(true);
    const [box, frame] = [target.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (box.top < frame.top + head.offsetHeight - 1 || box.bottom > frame.bottom) {
      scroller.scrollTop += box.top - frame.top - head.offsetHeight - 2 * box.height;
    }
    const left = frame.left + (grid === grids.pivot ? target.parentElement.firstChild.offsetWidth : 0);
    scroller.scrollLeft += Math.max(box.right - frame.right, 0) + Math.min(box.left - left, 0);
  }

  draw();
  return { element, cell, mark, reveal };
}
