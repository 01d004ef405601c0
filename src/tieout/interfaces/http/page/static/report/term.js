// One entry of the glossary: a metric, a rule, a segment or a period.
import { h } from "../lib/dom.js";
import { capitalized, t } from "../lib/words.js";
import { highlighted } from "./sql.js";

const BARS = [0.3, 0.5, 0.75, 0.9];

/** A confidence, as bars. The number is always given beside it. */
export const meter = (score) =>
  h(
    "span.meter",
    { "aria-hidden": "true", "data-weak": score < 0.75 },
    BARS.map((least) => h(score >= least ? "i.on" : "i")),
  );

export function termView(term, { full = false, action } = {}) {
  const { name, title, description, attestation } = term;
  const code = (sql) => sql && h("code.sql", highlighted(sql));
  const facts = {
    [term.parts?.length ? "formula" : "measures"]: code(term.sql),
    [term.cut_by ? "counts" : "keeps"]: code(term.where && (term.table ? `${term.table}: ${term.where}` : term.where)),
    time: code(term.time),
    days: term.start && t.term.span(term.start, term.end),
    ...(full && {
      unit: term.unit,
      reach: term.cascade && t.term.cascades,
      waiver: term.waivable && t.term.waivable,
      synonyms: term.synonyms.join(t.comma),
    }),
    evidence: attestation && [evidence(attestation), action && h(".row", action)],
  };
  return h(
    ".term",
    h(
      "div",
      h(full ? "h3" : "h4", capitalized(title), name !== title && h("code.soft", name)),
      description && h("p", description),
    ),
    h(
      "dl",
      Object.entries(facts).map(([fact, value]) => value && [h("dt", t.term[fact]), h("dd", value)]),
    ),
  );
}

const evidence = ({ score, text, owner }) => [meter(score), " ", t.term.attested(score.toFixed(2), text, owner)];
