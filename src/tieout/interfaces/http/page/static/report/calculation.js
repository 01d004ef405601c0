// How a figure is calculated: the cells that go in, and what comes out.
import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { localeOf, t } from "../lib/words.js";
import { cellsOf } from "./connector.js";

const LISTED = 6;

export function calculation(report, figure, point) {
  const distinct = new Map(cellsOf(figure).map((cell) => [JSON.stringify(cell), cell]));
  const cells = [...distinct.values()];
  const listed = cells.length > LISTED + 1 ? cells.slice(0, LISTED) : cells;
  const columns = new Set(cells.map(({ query_id, column }) => `${query_id} ${column}`));

  function line(cell) {
    const section = report.sections.find(({ query_id }) => query_id === cell.query_id);
    const position = section.columns.findIndex(({ name }) => name === cell.column);
    const printed = section.printed[cell.row];
    const labels = printed.filter((_, other) => !section.columns[other].numeric && other !== position);
    const needsTitle = columns.size > 1 || cells.length === 1;
    const name = [...labels.slice(0, 3), ...(needsTitle || !labels.length ? [section.columns[position].title] : [])];
    const parts = [
      h("span.number", cell.row + 1),
      h("span.name", name.join(" · ")),
      h("span.amount", printed[position]),
    ];
    return h(
      "li",
      button("", () => point(cell), parts),
    );
  }

  const lang = localeOf(report.language);
  return h(
    "section.calculation",
    h("p.headline", h("span.marked", { lang }, figure.text), h("span.stamp", icon("tick"), t.source.traced)),
    h("p.soft", figure.cell ? t.source.fromCell(figure.cell.row + 1) : t.source.fromFormula(cells.length)),
    h("ol.cells", { lang }, listed.map(line)),
    listed.length < cells.length && h("p.soft.small.more", t.source.moreCells(cells.length - listed.length)),
    figure.cell
      ? h("p.total", h("span.soft", t.source.stored), h("span.amount", `${figure.value}`))
      : h("p.total", h("span.soft", { lang }, figure.origin), h("span.amount", { lang }, figure.text)),
  );
}
