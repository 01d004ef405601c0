// Everyone's questions that were declined or marked wrong: where a definition is missing, or is amiss.
import { api, url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { moment, t } from "../lib/words.js";
import { who } from "../trace/format.js";

const LISTED = 200;
const words = t.review;

export default async function reviewView({ signal }) {
  const troubles = await api.get(url`/review?limit=${LISTED}`, { signal });
  return h(
    ".sheet.padded",
    h("header.heading", h("h1", t.nav.review), h("p.soft", words.about)),
    troubles.length ? h("ol.troubles", troubles.map(item)) : h("p.soft", words.empty),
    troubles.length === LISTED && h("p.soft.small", words.latest(LISTED)),
  );
}

const item = (trouble) =>
  h(
    "li",
    { "data-outcome": trouble.outcome },
    h(
      "p.byline.soft.small",
      h("span.label", words.outcomes[trouble.outcome]),
      h("span", who(trouble), " · ", h("time", { datetime: trouble.at }, moment(trouble.at))),
      h("a", { href: url`#/trace/${trouble.trace_id}` }, t.trace.title),
    ),
    trouble.question === null ? h("p.withheld", t.trace.withheld) : h("h2", trouble.question),
    trouble.answer && h("p.soft", trouble.answer),
    trouble.comment && h("blockquote", trouble.comment),
  );
