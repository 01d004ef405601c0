// An answer that waits for an approver, or tells what they decided.
import { badge, requestView } from "../approvals/request.js";
import { api, isAbort, url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { localeOf, t } from "../lib/words.js";

const PAUSE_MS = 2000;

export const approvalAnswer = ({ message, language, approval }) =>
  h(
    ".awaited",
    h("p.message", { lang: localeOf(language) }, message),
    requestView(approval),
    h("p", badge(approval.status), h("a", { href: url`#/approvals/${approval.id}` }, t.approvals.open)),
  );

/** Resolves to the turn's entry once it has changed, through restarts of the server, or to null if the view is left. */
export async function afterDecision(answer, signal) {
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (document.hidden) continue;
    try {
      const entry = await api.get(url`/reports/${answer.trace_id}`, { signal });
      if (entry.answer.status !== answer.status || entry.answer.approval.id !== answer.approval.id) return entry;
    } catch (error) {
      if (isAbort(error) || error.status === 401) break;
    }
  }
  return null;
}
