// The panel that says where a figure comes from: its cell or formula, the definition, rules, confidence and SQL.
import { button, fill, h, uniqueId } from "../lib/dom.js";
import { glossary, named } from "../lib/glossary.js";
import { icon, iconButton } from "../lib/icons.js";
import { announce, copy, problem } from "../lib/notices.js";
import { localeOf, t } from "../lib/words.js";
import { sqlBlock } from "./sql.js";
import { meter, termView } from "./term.js";
import { cellsOf } from "./tie.js";
import { working } from "./working.js";

let closeCurrent = null;

/** With no `index`, it is about the whole report. It is not modal: the table beside it stays in use. */
export function openSource({ report, tie, index, sqlFirst, opener }) {
  const again = opener.ariaExpanded === "true";
  closeCurrent?.();
  if (again) return;

  const { figures } = report;
  const [id, listening] = [uniqueId(), new AbortController()];
  const place = h("span.soft.small");
  const body = h(".source-body");
  const stepper = index !== undefined &&
    figures.length > 1 && [
      iconButton("previous", t.source.previous, { onclick: () => step(-1) }),
      place,
      iconButton("next", t.source.next, { onclick: () => step(1) }),
    ];
  const header = h(
    "header",
    h("h2", { id }, t.source.title),
    stepper,
    iconButton("close", t.close, { onclick: leave }),
  );
  const panel = h("aside.source", { tabindex: -1, "aria-labelledby": id }, header, body);

  function show() {
    const figure = figures[index];
    fill(place, `${index + 1} / ${figures.length}`);
    const [reasons, sql] = contents(report, figure, tie);
    fill(body, sqlFirst ? [sql, reasons] : [reasons, sql]);
    tie.select(index, figure && cellsOf(figure));
  }

  function step(by) {
    if (body.contains(document.activeElement)) panel.focus();
    index = (index + by + figures.length) % figures.length;
    show();
    announce(figures[index].text);
  }

  function close() {
    listening.abort();
    panel.remove();
    tie.select();
    closeCurrent = null;
  }

  function leave() {
    close();
    (tie.controls[index] ?? opener).focus({ preventScroll: true });
  }

  function onKey({ key, target, defaultPrevented }) {
    if (defaultPrevented || target.closest("dialog")) return;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (key === "Escape") leave();
    else if (by && stepper && panel.contains(target) && !target.closest("pre")) step(by);
  }

  closeCurrent = close;
  addEventListener("keydown", onKey, { signal: listening.signal });
  opener.closest("main").append(panel);
  show();
  panel.focus({ preventScroll: true });
}

export const closeSource = () => closeCurrent?.();

function contents(report, figure, tie) {
  const cells = figure && cellsOf(figure);
  const used = (section, { name }) =>
    !figure || cells.some(({ query_id, column }) => query_id === section.query_id && column === name);
  const sections = report.sections.filter((section) => section.columns.some((column) => used(section, column)));
  const metrics = sections.flatMap((section) =>
    section.columns.filter((column) => column.metric && used(section, column)).map((column) => column.metric),
  );
  const { score, text } = report.confidence;
  const confidence = h("p.confidence", { lang: localeOf(report.language) }, meter(score), h("span", text));
  const reasons = [
    figure && working(report, figure, tie.point),
    definitions(metrics, report.rules_applied),
    part(t.source.confidence, confidence),
  ];
  return [reasons, sections.map((section) => sqlPart(section, report.sections.length > 1))];
}

const part = (title, ...content) => h("section", h("h3.label", title), content);

function definitions(metrics, rules) {
  const place = h(".definitions");
  const show = (terms) => {
    const withParts = new Set(metrics.flatMap((name) => [name, ...(named(terms.metrics, name)?.parts ?? [])]));
    const views = (names, known) => names.map((name) => termView(named(known, name) ?? { name, title: name }));
    fill(
      place,
      part(t.source.definition, metrics.length ? views([...withParts], terms.metrics) : h("p.soft", t.source.noMetric)),
      part(t.source.rules, rules.length ? views(rules, terms.rules) : h("p.soft", t.source.noRules)),
    );
  };
  glossary().then(show, (error) => fill(place, part(t.source.definition, problem(error))));
  return place;
}

function sqlPart({ sql, title }, oneOfSeveral) {
  const block = sqlBlock(sql);
  const onclick = () => copy(block.textContent, () => getSelection().selectAllChildren(block));
  const heading = h("h3.label", t.source.sqlAsRun, oneOfSeveral && ` · ${title}`);
  return h("section", h(".row", heading, button(".quiet", onclick, icon("copy"), t.copy)), block);
}
