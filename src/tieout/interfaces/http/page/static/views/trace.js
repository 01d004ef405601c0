// How an answer was reached, or what each of an MCP client's calls did.
import { api, url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { moment, t } from "../lib/words.js";
import { cost, count, duration, who } from "../trace/format.js";
import { stepView } from "../trace/step.js";

const words = t.trace;

export default async function traceView({ me, params, signal }) {
  const traces = await api.get(url`/traces/${params.traceId}`, { signal });
  return h(
    ".main-column.padded",
    h("header.heading", h("h1", words.title), h("p.soft", words.about)),
    traces.map((trace) => section(trace, me)),
  );
}

function section(trace, me) {
  const { usage, thread_id, trace_id } = trace;
  const total = (label, value) => h("div", h("dt.label", label), h("dd.amount", value));
  const mine = thread_id && trace.user === me.user && trace.role === me.role;
  return h(
    "section.part.trace",
    h(
      "p.byline.soft.small",
      h("span", who(trace), " · ", h("time", { datetime: trace.at }, moment(trace.at))),
      h("code", trace_id),
      mine && h("a", { href: url`#/t/${thread_id}/${trace_id}` }, words.toAnswer),
    ),
    h(
      "dl.totals",
      total(words.time, duration(trace.elapsed_ms)),
      total(t.usage.model_calls, count(usage.model_calls)),
      usage.model_calls > 0 && [
        total(t.usage.input_tokens, count(usage.input_tokens)),
        total(t.usage.output_tokens, count(usage.output_tokens)),
        total(t.usage.cost, cost(usage.cost)),
      ],
    ),
    trace.withheld && h("p.withheld", words.withheld),
    h(
      "ol.strides",
      trace.steps.map((step) => stepView(step, trace.elapsed_ms || 1)),
    ),
  );
}
