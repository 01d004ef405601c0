// The panel that says where a figure comes from: its cell or formula, the definition, rules, confidence and SQL.
import { button, fill, h, uniqueId } from "../lib/dom.js";
import { glossary, named } from "../lib/glossary.js";
import { icon, iconButton } from "../lib/icons.js";
import { announce, copy, problem } from "../lib/notices.js";
import { localeOf, t } from "../lib/words.js";
import { calculation } from "./calculation.js";
import { cellsOf } from "./connector.js";
import { sqlBlock } from "./sql.js";
import { meter, termView } from "./term.js";

let closeCurrent = null;

/** With no `index`, it is about the whole report. It is not modal: the table beside it stays in use. */
export function openSource({ report, connector, index, sqlFirst, opener }) {
  const again = opener.ariaExpanded === "true";
  closeCurrent?.();
  if (again) return;

  const { figures } = report;
  const [id, listening] = [uniqueId(), new AbortController()];
  const terms = glossary({ afresh: true }); // a definition may have been confirmed a moment ago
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
    const [explanation, sql] = contents(report, figure, connector, terms);
    fill(body, sqlFirst ? [sql, explanation] : [explanation, sql]);
    connector.select(index, figure && cellsOf(figure));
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
    connector.select();
    closeCurrent = null;
  }

  function leave() {
    close();
    (connector.controls[index] ?? opener).focus({ preventScroll: true });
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

/** The explanation and the SQL. Both are of the queries that the figure comes from, or of all with no figure. */
function contents(report, figure, connector, terms) {
  const cells = figure && cellsOf(figure);
  const used = (section, { name }) =>
    !figure || cells.some(({ query_id, column }) => query_id === section.query_id && column === name);
  const sections = report.sections.filter((section) => section.columns.some((column) => used(section, column)));
  const metrics = sections.flatMap((section) =>
    section.columns.filter((column) => column.metric && used(section, column)).map((column) => column.metric),
  );
  const heading = (label, section) => (report.sections.length > 1 ? `${label} · ${section.title}` : label);

  // A report from an earlier version has only the rules of all its sections together.
  const rulesOf = (section) => section.rules_applied ?? (report.sections.length === 1 ? report.rules_applied : null);
  const rules = sections.filter(rulesOf).map((section) => [heading(t.source.rules, section), rulesOf(section)]);

  const confidences = figure ? sections.map((section) => section.confidence ?? report.confidence) : [report.confidence];
  const weakest = confidences.reduce((least, each) => (each.score < least.score ? each : least));
  const explanation = [
    figure && calculation(report, figure, connector.point),
    definitions(metrics, rules, terms),
    part(t.source.confidence, confidence(weakest, report.language, terms)),
  ];
  return [explanation, sections.map((section) => sqlPart(section.sql, heading(t.source.sqlAsRun, section)))];
}

const part = (title, ...content) => h("section", h("h3.label", title), content);

/** A report keeps the confidence of its time, and the definitions beside it are today's. Only one of the two is shown. */
function confidence({ score, source, item, text }, language, loading) {
  const place = h("div");
  const asReported = () => h("p.confidence", { lang: localeOf(language) }, meter(score), h("span", text));
  const show = ({ metrics, rules, segments }) => {
    const now = [...metrics, ...rules, ...segments].filter((term) => term.name === item && term.attestation);
    const hasChanged = now.length > 0 && now.every((term) => term.attestation.source !== source);
    fill(place, hasChanged ? h("p", t.source.reviewedSince(now[0].title)) : asReported());
  };
  loading.then(show, () => fill(place, asReported()));
  return place;
}

/** `rules` has a heading and a list of names for each query. */
function definitions(metrics, rules, loading) {
  const place = h(".definitions");
  const show = (terms) => {
    const withParts = new Set(metrics.flatMap((name) => [name, ...(named(terms.metrics, name)?.parts ?? [])]));
    const views = (names, known, none) =>
      names.length ? names.map((name) => termView(named(known, name) ?? { name, title: name })) : h("p.soft", none);
    fill(
      place,
      part(t.source.definition, views([...withParts], terms.metrics, t.source.noMetric)),
      rules.map(([heading, names]) => part(heading, views(names, terms.rules, t.source.noRules))),
    );
  };
  loading.then(show, (error) => fill(place, part(t.source.definition, problem(error))));
  return place;
}

function sqlPart(sql, title) {
  const block = sqlBlock(sql);
  const onclick = () => copy(block.textContent, () => getSelection().selectAllChildren(block));
  const heading = h("h3.label", title);
  return h("section", h(".row", heading, button(".quiet", onclick, icon("copy"), t.copy)), block);
}
