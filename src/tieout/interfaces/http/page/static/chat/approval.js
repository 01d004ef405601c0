// An answer that waits for an approver, or tells what they decided.
import { badge, requestView } from "../approvals/request.js";
import { api, url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { poll } from "../lib/poll.js";
import { localeOf, t } from "../lib/words.js";

const WAITING_MS = 2000;
const APPLIED_MS = 20_000; // only an undo can follow

export const approvalAnswer = ({ message, language, approval }) =>
  h(
    ".awaited",
    h("p.message", { lang: localeOf(language) }, message),
    requestView(approval),
    h("p", badge(approval.status), h("a", { href: url`#/approvals/${approval.id}` }, t.approvals.open)),
  );

/** Gives `show` the turn's entry, once, when the answer or its request has changed. */
export function whenChanged(answer, show, signal) {
  const isWaiting = answer.status === "pending_approval";
  if (!isWaiting && answer.approval?.status !== "applied") return;
  const changed = new AbortController();

  async function look() {
    const entry = await api.get(url`/reports/${answer.trace_id}`, { signal });
    if (stateOf(entry.answer) === stateOf(answer)) return;
    changed.abort();
    show(entry);
  }

  poll(look, AbortSignal.any([signal, changed.signal]), isWaiting ? WAITING_MS : APPLIED_MS);
}

const stateOf = ({ status, approval }) => [status, approval?.id, approval?.status, approval?.revision].join();
