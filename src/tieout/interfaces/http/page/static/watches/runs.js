// Runs of schedules and alerts, as the inbox and a schedule's history list them.
import { url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { localeOf, moment, t } from "../lib/words.js";

const words = t.watches;

/** On the project's clock, as the schedule itself is, and not on the browser's. */
export const nextRun = (iso) => words.next(iso.slice(0, 16).replace("T", " "));

export const runList = (runs) => h("ul.queue.runs", runs.map(item));

function item({ id, at, status, trace_id, notice, unread, deliveries }) {
  const href = notice?.reports.length ? url`#/t/${id}` : trace_id && url`#/trace/${trace_id}`;
  const kind = notice?.kind ?? status;
  const undelivered = deliveries.filter((each) => each.status === "failed" || (each.status === "pending" && each.tries));
  const failure = (each) => words.undelivered[each.status](each.channel === "feishu" ? words.feishu : each.destination);
  return h(
    "li",
    { "data-unread": unread },
    h(
      "a",
      { href },
      h("strong", notice?.title ?? moment(at)),
      h("span.badge", { "data-status": kind }, words.kinds[kind]),
      notice && h("p", { lang: localeOf(notice.language) }, [...notice.notes, notice.summary].join(" ")),
      undelivered.map((each) => h("p.undelivered", failure(each))),
      notice && h("time.soft.small", { datetime: at }, moment(at)),
    ),
  );
}
