// Everyone's questions that were declined or marked wrong: where a definition is missing or wrong.
import { api, url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { moment, t } from "../lib/words.js";
import { who } from "../trace/format.js";

const LISTED = 200;
const words = t.review;

export default async function reviewView({ signal }) {
  const troubles = await api.get(url`/review?limit=${LISTED}`, { signal });
  return h(
    ".main-column.padded",
    h("header.heading", h("h1", t.nav.review), h("p.soft", words.about)),
    troubles.length ? h("ol.troubles", troubles.map(item)) : h("p.soft", words.empty),
    troubles.length === LISTED && h("p.soft.small", words.latest(LISTED)),
  );
}

const item = (errorBox) =>
  h(
    "li",
    { "data-outcome": errorBox.outcome },
    h(
      "p.byline.soft.small",
      h("span.label", words.outcomes[errorBox.outcome]),
      h("span", who(errorBox), " · ", h("time", { datetime: errorBox.at }, moment(errorBox.at))),
      h("a", { href: url`#/trace/${errorBox.trace_id}` }, t.trace.title),
    ),
    errorBox.question === null ? h("p.withheld", t.trace.withheld) : h("h2", errorBox.question),
    errorBox.answer && h("p.soft", errorBox.answer),
    errorBox.comment && h("blockquote", errorBox.comment),
  );
