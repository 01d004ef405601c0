// What a tile shows of its report, and the way from each figure to its source.
import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { chart } from "../report/chart.js";
import { typesOf } from "../report/chart_spec.js";
import { drilling } from "../report/drill.js";
import { control, prose } from "../report/prose.js";
import { openSource } from "../report/source.js";
import { switcher } from "../report/switcher.js";
import { createTable } from "../report/table.js";
import { bigFigures, isOneRow } from "./figures.js";

const TABLE = "list";

/** `ask` starts a thread, and `onShow` is told of the viewer's choice of chart or table. */
export function createContent(tile, { ask, onShow }) {
  const { report } = tile;
  const [first] = report.sections;
  const element = h(".tile-content", { tabindex: -1 });
  const view = h("div");
  const canChart = Boolean(first.chart) && !first.pivot?.rows.flat().some(({ heat }) => heat);

  const sourceItem = (pick) => button("", () => setTimeout(openCell, 0, pick), t.source.title);
  const onPick = drilling(tile, ask, sourceItem).onPick ?? openCell;
  const tables = new Map(report.sections.map((section) => [section.query_id, createTable(section, { onPick })]));
  const show = (type) => fill(view, type === TABLE ? tables.get(first.query_id).element : chart(first, { type, onPick }));
  const named = canChart ? typesOf(first.chart) : [];
  const types = [...(canChart && !named.length ? ["column"] : named), TABLE]; // a waterfall names no type
  const shown = tile.show === "table" ? TABLE : types.includes(tile.chart) ? tile.chart : types[0];
  const labels = types.map((type) => [type, t.report.chartTypes[type] ?? t.boards.table]);
  const choices = switcher(t.boards.shownAs, labels, shown, (type) => {
    show(type);
    onShow(type === TABLE ? { show: "table" } : { show: "chart", chart: type });
  });

  /** A tile has no room for a line from a figure to its cell, so the two are only marked. */
  const connectorFor = (controls) => ({
    controls,
    select(index, cells = []) {
      controls.forEach((each, at) => {
        each.classList.toggle("marked", at === index);
        each.ariaExpanded = `${at === index}`;
      });
      for (const [id, table] of tables) table.mark(cells.filter(({ query_id }) => query_id === id));
    },
    point(cell) {
      const table = tables.get(cell.query_id);
      if (!table.element.isConnected) fill(view, table.element);
      table.reveal(table.cell(cell));
    },
  });

  function openCell({ section, row, column, opener }) {
    const at = section.columns.findIndex(({ name }) => name === column);
    const cell = { query_id: section.query_id, row, column };
    const figure = { text: section.printed[row][at], value: section.rows[row][column], origin: section.columns[at].title, cell };
    const connector = connectorFor(opener ? [opener] : []);
    openSource({ report: { ...report, figures: [figure] }, connector, index: 0, opener: opener ?? element });
  }

  const figure = (column, text) => control(text, (opener) => openCell({ section: first, row: 0, column, opener }));
  report.figures.sort((a, b) => a.span[0] - b.span[0]);
  const answer = prose(report, (index, opener) => openSource({ report, connector: connectorFor(answer.figures), index, opener }));
  const isFigure = isOneRow(tile);
  const hasRows = first.rows.some((row) => Object.values(row).some((value) => value !== null));
  const needsWords = !hasRows || report.sections.length > 1 || Boolean(report.drivers);
  if (hasRows && !isFigure) show(shown);
  fill(element, isFigure ? bigFigures(tile, figure) : needsWords && h(".prose", answer.between(0, answer.length)), view);

  const openAll = ({ currentTarget: opener }) => openSource({ report, connector: connectorFor([]), opener });
  return { element, isFigure, openAll, choices: types.length > 1 && hasRows && !isFigure && choices };
}
