// A request for approval: where it stands, its SQL, and what it would do to each row.
import { definitionView } from "../definitions/preview.js";
import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { sqlBlock } from "../report/sql.js";

const ROWS_AT_ONCE = 50;
const words = t.approvals;

export const badge = (status, label = words.statuses[status]) => h("span.badge", { "data-status": status }, label);

export function summary({ kind, verb, tables, affected_rows, scan_rows }) {
  if (kind === "definition") return t.definitions.summary(tables.join(t.comma));
  if (kind === "fix" && verb === "DELETE") return words.summaries.delete(tables[0], affected_rows);
  if (kind !== "read") return words.summaries[kind](tables[0], affected_rows);
  return tables.length ? words.summaries.read(tables.join(t.comma)) : words.summaries.costly(scan_rows);
}

export function requestView(request) {
  const { kind, sql, preview, affected_rows } = request;
  if (kind === "definition") return definitionView(request);
  return h(
    ".request",
    kind === "undo" && h("p.soft.small", words.takesBack),
    sqlBlock(sql),
    preview?.effects.length > 0 && effectsView(preview.effects),
    preview && rowsView(preview, affected_rows),
    preview?.stamps.map((stamp) => h("p.soft.small", words.stamp(stamp))),
    preview?.orphans.map((table) => h("p.soft.small", words.orphans(table))),
    !preview && kind !== "read" && h("p.soft.small", words.noPreview),
  );
}

const effectsView = (effects) =>
  h(
    ".problem",
    h("strong", words.irreversible),
    effects.map(({ kind, name, rows }) => h("p", words.effects[kind](name, rows))),
  );

/** The key and what changes come first, so that a wide table hides neither. */
function rowsView({ columns, key, changed, masked, rows, truncated }, total) {
  const order = [...new Set([...key, ...changed, ...columns])];
  const cell = ({ before, after }, name) => {
    if (before && after && !changed.includes(name)) return h("td", value(before[name]));
    return h("td", before && h("del", value(before[name])), after && h("ins", value(after[name])));
  };
  const line = (row) => h("tr", order.map((name) => cell(row, name)));
  const title = (name) => h("th", { scope: "col" }, name, masked.includes(name) && h("span.soft", words.masked));
  const body = h("tbody");
  const more = button(".quiet", showMore);

  function showMore() {
    body.append(...rows.slice(body.rows.length, body.rows.length + ROWS_AT_ONCE).map(line));
    fill(more, words.moreRows(rows.length - body.rows.length)).hidden = body.rows.length === rows.length;
  }

  showMore();
  const table = h("table", { "aria-label": words.rows }, h("thead", h("tr", order.map(title))), body);
  return h(
    ".table",
    h(".scroller", { tabindex: 0 }, table),
    more,
    h("p.soft.small", truncated && words.firstRows(rows.length, total), words.noRules),
  );
}

function value(cell) {
  if (cell === null || cell === "") return h("i", cell === null ? "NULL" : words.empty);
  return `${cell}`;
}
