// One question, from being sent to its answer: working, cancelled, failed or answered.
import { api, isAbort, randomId, url } from "../lib/api.js";
import { button, fill, h, uniqueId } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { announce, attempt, problem } from "../lib/notices.js";
import { moment, t } from "../lib/words.js";
import { markRead } from "../shell/history.js";
import { traceLink } from "../trace/link.js";
import { answerView } from "./answer.js";
import { whenChanged } from "./approval.js";
import { retryJob, watch } from "./job.js";
import { createProgress } from "./progress.js";

export function createTurn({ me, number, question, at, previous, ask, onChange, signal }) {
  const heading = h("h2.question", { id: uniqueId() }, question);
  const body = h("div");
  const margin = h(".margin", h("span", `${number}`.padStart(2, "0")), h("time", { datetime: at }, moment(at)));
  const element = h("article.turn", { tabindex: -1, "aria-labelledby": heading.id }, margin, heading, body);
  const taken = Promise.withResolvers();
  let request, jobId, stop;

  const turn = {
    element,
    accepted: taken.promise,
    busy: false,
    askedBack: false,
    show,
    cancel: attempt(() => stop?.()),
    send(given) {
      request = given;
      work(asking());
    },
    follow(job) {
      work(async () => job);
    },
    showCancelled(job) {
      jobId = job.job_id;
      cancelled();
    },
    /** Only the last turn of a thread may be clarified or retried. */
    supersede() {
      element.classList.remove("latest");
      element.classList.add("superseded");
      for (const form of body.querySelectorAll(".clarification fieldset")) form.disabled = true;
    },
  };

  /** Gives a function that sends the question. However often that is called, the server takes the question once. */
  function asking() {
    const headers = { Prefer: "respond-async", "Idempotency-Key": randomId(16) };
    return (abort) => api.post("/chat", request, { signal: abort, headers });
  }

  /** `start` gives an answer, or a job to watch. Leaving the view stops the watching, and not the work. */
  async function work(start) {
    const [progress, inline] = [createProgress(turn.cancel), new AbortController()];
    stop = () => inline.abort();
    replace(progress.element, { busy: true });
    try {
      let outcome = await start(inline.signal);
      taken.resolve();
      if (outcome.job_id) {
        jobId = outcome.job_id;
        stop = () => api.post(url`/jobs/${jobId}/cancel`);
        onChange({ accepted: true });
        outcome = (await watch(jobId, progress, signal)).answer;
      }
      if (outcome) show({ answer: outcome }, true);
      else cancelled();
    } catch (error) {
      if (!isAbort(error)) replace(problem(error, () => work(start)));
      else if (!signal.aborted) cancelled(() => work(start));
    }
  }

  /** A job goes on from the step that it had reached. A direct question, which has no job, is asked afresh. */
  function retry() {
    const askAfresh = asking();
    work((abort) =>
      retryJob(jobId).catch((error) => (error.status === 404 ? askAfresh(abort) : Promise.reject(error))),
    );
  }

  function cancelled(again = retry) {
    replace(h(".cancelled", h("p.soft", t.steps.cancelled), button("", again, icon("retry"), t.retry)));
    announce(t.steps.cancelled);
  }

  function show(entry, fresh = false) {
    const { report, message, thread_id, trace_id, query, waive } = entry.answer;
    turn.askedBack = Boolean(entry.answer.questions);
    request ??= { message: question, thread_id, query, waive: query && waive, explain: Boolean(report?.drivers), language: query && entry.answer.language };
    jobId = trace_id;
    // A reply such as "1A 2B" means little alone, and the report has the whole question.
    if (report && previous?.askedBack) heading.textContent = report.question;
    const link = !report && h("p.to-trace", traceLink(entry.answer));
    replace([answerView(entry, { me, ask, retry, isFirst: !previous }), link], { accepted: fresh });
    if (fresh) announce(report?.answer ?? message);
    if (entry.is_unread) markRead(thread_id);
    whenChanged(entry.answer, (later) => show(later, true), signal);
  }

  function replace(content, { busy = false, accepted = false } = {}) {
    if (body.contains(document.activeElement)) element.focus({ preventScroll: true });
    fill(body, content);
    turn.busy = busy;
    if (!busy) stop = null;
    onChange({ accepted });
  }

  return turn;
}
