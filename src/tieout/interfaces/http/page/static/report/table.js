// A section's rows: the first few until more are wanted, sortable, and with any cells marked.
import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { sortedRows } from "./order.js";

const FIRST_ROWS = 8;
const SHOWN_WHOLE = 12;
const ONE_LINE = 28;

export function createTable(section) {
  const { columns, printed } = section;
  const long = printed.length > SHOWN_WHOLE;
  const built = []; // each row's element, made when it is first shown and numbered as the server numbered it
  let order = [...printed.keys()];
  let expanded = !long;
  let marked = [];

  const align = (position) => (columns[position].numeric ? ".numeric" : "");
  const row = (index) =>
    (built[index] ??= h(
      "tr",
      h("th.number", { scope: "row" }, index + 1),
      printed[index].map((text, position) =>
        h(`td${align(position) || (text.length > ONE_LINE ? ".long" : "")}`, text),
      ),
    ));

  const headers = columns.map(({ title }, position) =>
    h(
      `th${align(position)}`,
      { scope: "col" },
      button("", () => sort(position), title),
    ),
  );
  const head = h("thead", h("tr", h("th.number", { scope: "col" }, h("span.visually-hidden", t.table.row)), headers));
  const body = h("tbody");
  const scroller = h(".scroller", h("table", { "aria-label": section.title }, head, body));
  const more = button(".quiet", () => draw(!expanded));
  const element = h(
    ".table",
    h("h3", section.title),
    scroller,
    long && more,
    !printed.length && h("p.soft.small", t.table.empty),
  );

  function draw(expand = expanded) {
    expanded = expand;
    fill(body, (expanded ? order : order.slice(0, FIRST_ROWS)).map(row));
    fill(more, expanded ? t.table.fewer : t.table[section.truncated ? "first" : "all"](printed.length));
    more.ariaExpanded = `${expanded}`;
    element.dispatchEvent(new Event("redrawn", { bubbles: true }));
  }

  /** Quantities start with the largest and labels with the first. The third press restores the server's order. */
  function sort(position) {
    const cycle = columns[position].numeric ? ["descending", "ascending"] : ["ascending", "descending"];
    const direction = cycle[cycle.indexOf(headers[position].ariaSort) + 1] ?? null;
    for (const header of headers) header.ariaSort = header === headers[position] ? direction : null;
    order = direction ? sortedRows(section, position, direction === "descending") : [...printed.keys()];
    draw();
    if (marked.length === 1) reveal(marked[0]);
  }

  const cell = ({ row: index, column }) => row(index).cells[columns.findIndex(({ name }) => name === column) + 1];

  function mark(cells) {
    for (const old of marked) old.classList.remove("marked");
    marked = cells.map(cell);
    for (const fresh of marked) fresh.classList.add("marked");
    if (marked.some((each) => !each.isConnected)) draw(true);
  }

  /** Brings a cell into view within the table. The page itself is the caller's to scroll. */
  function reveal(target) {
    if (!target.isConnected) draw(true);
    const [box, frame] = [target.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (box.top < frame.top + head.offsetHeight - 1 || box.bottom > frame.bottom) {
      scroller.scrollTop += box.top - frame.top - head.offsetHeight - 2 * box.height;
    }
    scroller.scrollLeft += Math.max(box.right - frame.right, 0) + Math.min(box.left - frame.left, 0);
  }

  draw();
  return { element, cell, mark, reveal };
}
