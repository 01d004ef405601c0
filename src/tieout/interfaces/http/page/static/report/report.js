// A report: the answer, how the question was read, the rows and their chart, the caveats, and what can be done with it.
import { chips } from "../chips/chips.js";
import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { localeOf, t } from "../lib/words.js";
import { chart } from "./chart.js";
import { createConnector } from "./connector.js";
import { prose } from "./prose.js";
import { openSource } from "./source.js";
import { createTable } from "./table.js";
import { meter } from "./term.js";

/** Without `ask`, the chips cannot be changed. `onPick` is told of a click on a cell or on a mark of a chart. */
export function reportView({ report, query }, { ask, actions, onPick, leads }) {
  report.figures.sort((a, b) => a.span[0] - b.span[0]);
  const lang = localeOf(report.language);
  const tables = new Map(report.sections.map((section) => [section.query_id, createTable(section, { onPick })]));
  const answer = prose(report, (index, opener) => openSource({ report, connector, index, opener }));
  const openAll = (sqlFirst) => (event) => openSource({ report, connector, sqlFirst, opener: event.currentTarget });
  const askEdited = (title, edit) => ask(title, { ...edit, language: report.language });

  const sectionView = (section, index) =>
    h(
      "section.section",
      chips(section.reading, { lang, query: index === 0 && ask ? query : null, ask: askEdited }),
      h(
        ".table-and-chart",
        { lang },
        tables.get(section.query_id).element,
        section.chart && chart(section, { onPick }),
      ),
    );

  // Each passage is followed by the results that it is the first to cite. The last takes the rest of the text too.
  const views = new Map(report.sections.map((section, index) => [section.query_id, sectionView(section, index)]));
  const passages = report.passages ?? [{ heading: "", span: [0, 0], query_ids: [] }];
  const placed = new Set(passages.flatMap((passage) => passage.query_ids));
  const passageView = ({ heading, span, query_ids }, index) => {
    const body = span[0] + (heading ? Array.from(heading).length + 1 : 0);
    return [
      heading && h("h3.passage", { lang }, answer.between(span[0], body - 1)),
      h(".prose", { lang }, answer.between(body, index === passages.length - 1 ? answer.length : span[1])),
      index === 0 && leads,
      query_ids.map((id) => views.get(id)),
    ];
  };

  const element = h(
    ".report",
    passages.flatMap(passageView).filter(Boolean).flat(),
    [...views].flatMap(([id, view]) => (placed.has(id) ? [] : [view])),
    report.caveats.length > 0 &&
      h(
        "ul.caveats",
        { lang, "aria-label": t.report.caveats },
        report.caveats.map((caveat) => h("li", caveat)),
      ),
    h(
      "footer.actions",
      button(".quiet", openAll(false), meter(report.confidence.score), t.report.confidence(report.confidence.score)),
      button(".quiet", openAll(true), icon("source"), t.source.sql),
      actions,
    ),
  );
  const connector = createConnector(element, answer.figures, tables);
  return element;
}
