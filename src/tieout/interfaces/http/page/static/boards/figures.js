// A tile with one row: each metric as a large figure, with its comparison or target under it.
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** What is shown under a metric's value, by the ending of its column's name. */
const DETAILS = ["growth", "previous", "year_ago_growth", "attainment", "pace", "target"];

export const isOneRow = ({ report: { sections, drivers } }) =>
  !drivers &&
  sections.length === 1 &&
  sections[0].rows.length === 1 &&
  sections[0].columns.every(({ numeric }) => numeric) &&
  Object.values(sections[0].rows[0]).some((value) => value !== null);

/** `control(column, text)` makes a figure that opens its source. */
export function bigFigures({ report, query }, control) {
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
    return h("span", { "data-direction": direction }, kind !== "growth" && h("span.soft", t.boards.details[kind]), " ", figure);
  }

  return metrics.map(([main]) => {
    const attained = rows[0][`${main.name}_attainment`];
    const share = query?.share_of?.length > 0 && columns.find(({ name }) => name === `${main.name}_share`);
    const lead = share || main;
    return h(
      ".big-figure",
      (metrics.length > 1 || !cited(main.name) || share) && h("p.soft.small", lead.title),
      h("p.value", control(lead.name, cited(lead.name) ?? text(lead))),
      Number(attained) > 0 && h("progress", { value: attained, "aria-label": t.boards.details.attainment }),
      h("p.details", DETAILS.map((kind) => detail(main, kind))),
    );
  });
}
