// Going behind a figure: a menu on any cell or bar, a button that asks why, and the drivers of a change.
import { api, url } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { openPopup } from "../lib/popup.js";
import { localeOf, t } from "../lib/words.js";

/** The waterfall's name for a bar whose row is the number of a driver. */
const DRIVER = "#driver";

/** What `reportView` takes to make a report's cells, bars and drivers lead further. `firstItem` adds to a cell's menu. */
export function drilling({ report, query }, ask, firstItem) {
  const explain = (driver) => ask(t.drill.whyIn(driver.label), { query: driver.query, explain: true });
  const onPick = attempt(async (pick) =>
    pick.column === DRIVER ? explain(report.drivers[pick.row]) : openMenu(pick, report.language, ask, firstItem?.(pick)),
  );
  const [first] = report.sections;
  const isComparison = query?.compare && !query.grain && !query.average_per && !report.drivers;
  const why = () => ask(t.drill.whyOf(titleOf(first)), { drill: { query_id: first.query_id, to: "why" } });
  const leads = [
    isComparison && button(".quiet", why, icon("search"), t.drill.why),
    ...(report.drivers ?? []).map((driver) =>
      button(".quiet", () => explain(driver), icon("search"), t.drill.lookInto(driver.label)),
    ),
  ].filter(Boolean);
  return {
    onPick: report.sections.some((section) => section.columns.some(({ metric }) => metric)) ? onPick : undefined,
    leads: leads.length > 0 && h(".chips.leads", { role: "group", "aria-label": t.drill.title }, leads),
  };
}

const titleOf = (section) => section.reading.find(({ part }) => part === "metric")?.text ?? section.title;

async function openMenu({ section, row, column, anchor }, language, ask, firstItem) {
  const { query_id } = section;
  const options = await api.get(url`/results/${query_id}/drill?row=${row}&column=${column}&language=${language}`);
  const labels = section.printed[row].filter((_, place) => !section.columns[place].numeric);
  const subject = [options.metric, ...labels].join(" · ");
  const item = (label, message, choice) =>
    button("", () => ask(message, { drill: { query_id, row, column, ...choice } }), label);
  const items = [
    firstItem,
    options.why && item(t.drill.why, t.drill.whyOf(subject), { to: "why" }),
    options.records && item(t.drill.records, t.drill.recordsOf(subject), { to: "records" }),
    ...options.breakdowns.map(({ by, title }) => item(t.drill.by(title), t.drill.splitBy(subject, title), { by })),
  ].filter(Boolean);
  openPopup(anchor, subject, (close) =>
    h(".menu", { onclick: close, lang: localeOf(language) }, items.length ? items : h("p.soft.small", t.drill.nothing)),
  );
}
