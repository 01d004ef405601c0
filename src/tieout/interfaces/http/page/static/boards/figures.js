// A tile with one row: each metric as a large figure, with its comparison or target under it.
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** What is shown under a metric's value, by the ending of its column's name. */
const DETAILS = ["growth", "previous", "year_ago_growth", "attainment", "pace", "target", "share"];

export const isOneRow = ({ report: { sections, drivers } }) =>
  !drivers &&
  sections.length === 1 &&
  sections[0].rows.length === 1 &&
  sections[0].columns.every(({ name, numeric }) => numeric && sections[0].rows[0][name] !== undefined) &&
  Object.values(sections[0].rows[0]).some((value) => value !== null);

/** `control(column, text)` makes a figure that opens its source. */
export function headlines({ report }, control) {
  const [{ columns, rows, printed }] = report.sections;
  const cited = (name) => report.figures.find(({ cell }) => cell?.column === name)?.text;
  const text = (column) => printed[0][columns.indexOf(column)];
  const metrics = [...Map.groupBy(columns, ({ metric, name }) => metric ?? name).values()];

  function detail(main, kind) {
    const column = columns.find(({ name }) => name === `${main.name}_${kind}`);
    if (!column || rows[0][column.name] === null) return null;
    const direction = kind.endsWith("growth") && Math.sign(rows[0][column.name]);
    // A growth keeps the table's sign, since the answer says "down" in words.
    const figure = control(column.name, direction === false ? (cited(column.name) ?? text(column)) : text(column));
    return h("span", { "data-direction": direction }, h("span.soft", t.boards.details[kind]), " ", figure);
  }

  return metrics.map(([main]) => {
    const attained = rows[0][`${main.name}_attainment`];
    return h(
      ".headline",
      (metrics.length > 1 || !cited(main.name)) && h("p.soft.small", main.title),
      h("p.value", control(main.name, cited(main.name) ?? text(main))),
      attained && h("progress", { value: attained, "aria-label": t.boards.details.attainment }),
      h("p.details", DETAILS.map((kind) => detail(main, kind))),
    );
  });
}
