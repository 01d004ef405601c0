// The two layouts of a section's table. Each gives its `head`, the `order` of its lines, each `line` as an element, and
// the element of a `cell`.
import { button, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { sortedRows } from "./order.js";

const ONE_LINE = 28;

/** The rows as the server gave and numbered them, sortable. */
export function listGrid(section, { pick, onSort }) {
  const { columns, printed } = section;
  const built = [];
  const line = (row) =>
    (built[row] ??= h(
      "tr",
      h("th.number", { scope: "row" }, row + 1),
      printed[row].map((text, at) => dataCell(text, columns[at], pick && pick(row, columns[at].name))),
    ));
  const headers = columns.map((column, position) =>
    h(
      `th${alignment(column)}`,
      { scope: "col" },
      button("", () => sort(position), column.title),
    ),
  );

  /** Quantities start with the largest and labels with the first. The third press restores the server's order. */
  function sort(position) {
    const cycle = columns[position].numeric ? ["descending", "ascending"] : ["ascending", "descending"];
    const direction = cycle[cycle.indexOf(headers[position].ariaSort) + 1] ?? null;
    for (const header of headers) header.ariaSort = header === headers[position] ? direction : null;
    grid.order = direction ? sortedRows(section, position, direction === "descending") : [...printed.keys()];
    onSort();
  }

  const grid = {
    head: h("tr", h("th.number", { scope: "col" }, h("span.visually-hidden", t.table.row)), headers),
    order: [...printed.keys()],
    line,
    cell: ({ row, column }) => line(row).cells[columns.findIndex(({ name }) => name === column) + 1],
  };
  return grid;
}

/** The same cells, where the server's pivot puts them. */
export function pivotGrid({ pivot: { columns, rows } }, { pick }) {
  const elements = new Map();
  const element = ({ text, row, column, heat }, at) => {
    const made = dataCell(text, columns[at], pick && column && pick(row, column));
    if (heat !== null) {
      made.classList.add("heat");
      made.style.setProperty("--heat", heat);
    }
    elements.set(`${row} ${column}`, made);
    return made;
  };
  const lines = rows.map((cells) => h("tr", cells.map(element)));
  // A label is shown once for all its rows, so the first cell of its row's line stands in for it.
  const lineStart = (row) => lines[rows.findIndex((cells) => cells.some((cell) => cell.row === row))].firstChild;
  const headers = columns.map((column) => h(`th${alignment(column)}`, { scope: "col" }, column.title));
  return {
    head: h("tr", headers),
    order: [...rows.keys()],
    line: (index) => lines[index],
    cell: ({ row, column }) => elements.get(`${row} ${column}`) ?? lineStart(row),
  };
}

const alignment = ({ numeric }) => (numeric ? ".numeric" : "");

const dataCell = (text, column, onclick) =>
  h(`td${alignment(column) || (text.length > ONE_LINE ? ".long" : "")}`, onclick ? { onclick } : {}, text);
