// Everyone's questions that went wrong, by the word or the metric at fault, each with its likely fix.
import { mayPropose, openDefinitionForm } from "../definitions/form.js";
import { api, url } from "../lib/api.js";
import { button, fill, h, whenPaused } from "../lib/dom.js";
import { field, select } from "../lib/fields.js";
import { attempt, toast } from "../lib/notices.js";
import { capitalized, language, moment, t } from "../lib/words.js";
import { refreshCounts } from "../shell/counts.js";
import { who } from "../trace/format.js";

const PAGE = 20;
const OPEN_QUESTIONS = 3;
const words = t.review;

export default async function reviewView({ me, signal }) {
  const listing = h("div");
  const refilter = whenPaused(attempt((overtaken) => load(0, AbortSignal.any([signal, overtaken]))));
  const filters = h(
    "form.filters",
    { oninput: refilter, onsubmit: (event) => event.preventDefault() },
    field(words.search, h("input", { type: "search", name: "q", maxlength: 200 })),
    field(words.outcome, select({ name: "outcome" }, { "": words.all, ...words.outcomes }, "")),
    field(words.state, select({ name: "resolved" }, words.states, "false")),
    field(words.order, select({ name: "order" }, words.orders, "frequent")),
  );

  async function load(offset, abort = signal) {
    const chosen = Object.fromEntries([...new FormData(filters)].filter(([, value]) => value));
    const wanted = new URLSearchParams({ ...chosen, offset, limit: PAGE, language });
    const { groups, total } = await api.get(`/review/groups?${wanted}`, { signal: abort });
    if (offset && !groups.length) return load(offset - PAGE);
    const context = { me, isResolved: chosen.resolved === "true", reload: () => load(offset) };
    const turn = (label, to) => to >= 0 && to < total && button("", attempt(() => load(to)), label);
    fill(
      listing,
      total ? h("ol.troubles", groups.map((group) => groupView(group, context))) : h("p.soft", words.empty),
      total > PAGE &&
        h(
          ".row.paging",
          turn(words.previous, offset - PAGE),
          h("span.soft.small", words.page(offset + 1, offset + groups.length, total)),
          turn(words.next, offset + PAGE),
        ),
    );
  }

  await load(0);
  return h(".main-column.padded", h("header.heading", h("h1", t.nav.review), h("p.soft", words.about)), filters, listing);
}

function groupView({ kind, title, trace_ids, askers, questions, draft }, { me, isResolved, reload }) {
  const holder = h("div");
  const options = { draft, reason: questions[0].comment ?? questions[0].question, promptedBy: trace_ids };
  const fix = button(".primary", attempt(() => openDefinitionForm(holder, fix, options)), words.fix);
  const toggle = attempt(async () => {
    await api.put("/review/resolved", { trace_ids, resolved: !isResolved });
    toast(isResolved ? words.reopened : words.resolved);
    refreshCounts();
    await reload();
  });
  const [first, rest] = [questions.slice(0, OPEN_QUESTIONS), questions.slice(OPEN_QUESTIONS)];
  return h(
    "li",
    h("h2", words.faults[kind](kind === "metric" ? capitalized(title) : title)),
    h("p.soft.small", words.times(trace_ids.length, askers)),
    first.map(questionView),
    rest.length > 0 && h("details", h("summary.soft.small", words.more(rest.length)), rest.map(questionView)),
    !isResolved && draft && likelyFix(draft),
    h(".row", !isResolved && draft && mayPropose(me) && fix, button("", toggle, isResolved ? words.reopen : words.resolve)),
    holder,
  );
}

function likelyFix({ kind, name, where }) {
  const [label, code] = kind === "synonym" ? [words.likelySynonym, name] : [words.likely, where];
  return code && h("p.likely", h("span.soft", label), h("code", code));
}

const questionView = (entry) =>
  h(
    ".trouble",
    { "data-outcome": entry.outcome },
    h(
      "p.byline.soft.small",
      h("span.label", words.outcomes[entry.outcome]),
      h("span", who(entry), " · ", h("time", { datetime: entry.at }, moment(entry.at))),
      h("a", { href: url`#/trace/${entry.trace_id}` }, t.trace.title),
    ),
    entry.question === null ? h("p.withheld", t.trace.withheld) : h("p", h("strong", entry.question)),
    entry.outcome !== "needs_model" && entry.answer && h("p.soft", entry.answer),
    entry.comment && h("blockquote", entry.comment),
  );
