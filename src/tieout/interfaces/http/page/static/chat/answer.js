// An answer, whatever its status.
import { pinButton } from "../boards/pin.js";
import { url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { problem } from "../lib/notices.js";
import { localeOf, t } from "../lib/words.js";
import { confirmButton, exportButton, feedback } from "../report/actions.js";
import { drilling } from "../report/drill.js";
import { reportView } from "../report/report.js";
import { shareButton } from "../report/share.js";
import { withoutEachRule } from "../report/waive.js";
import { scheduleButton } from "../watches/form.js";
import { approvalAnswer } from "./approval.js";
import { traceLink } from "../trace/link.js";
import { clarification, single } from "./clarification.js";
import { suggestions } from "./welcome.js";

export function answerView(entry, { me, ask, retry, isFirst }) {
  const { answer } = entry;
  if (answer.report?.sections.length) {
    const path = url`/reports/${answer.trace_id}`;
    const confirm = me.can.includes("confirm") && answer.report.sections.length === 1 && confirmButton(answer);
    const subject = { question: answer.report.question, query: answer.query, explain: Boolean(answer.report.drivers) };
    // The model would be asked again, and a follow-up means nothing without its thread.
    const standsAlone = isFirst || (answer.query && !answer.usage.model_calls);
    const schedule = me.can.includes("watch") && standsAlone && !answer.waive && scheduleButton(subject);
    const actions = [pinButton(answer), exportButton(path, answer.report), shareButton(path, entry), schedule, confirm, traceLink(answer), feedback(path, entry)];
    // A query that is made from this one sets the same rules aside.
    const askNext = (message, more) =>
      ask(message, more?.query ? { ...more, waive: [...(answer.waive ?? []), ...(more.waive ?? [])] } : more);
    const { onPick, leads } = drilling(answer, askNext);
    const waivers = me.can.includes("waive") && answer.query && withoutEachRule(answer, askNext);
    const open = answer.questions && single(answer.questions[0], ask);
    return reportView(answer, { ask: askNext, actions, onPick, leads: [open && h(".clarification", open), leads, waivers] });
  }
  if (answer.approval) return approvalAnswer(answer);
  if (answer.status === "failed") return problem({ message: answer.message }, !answer.is_final && retry);
  if (answer.status === "needs_clarification") return clarification(answer, ask);
  return [
    h("p.message", { lang: localeOf(answer.language), "data-status": answer.status }, answer.message),
    answer.suggestions?.length > 0 && suggestions(t.welcome.instead, answer.suggestions, ask),
    answer.status === "needs_model" && me.fixable.length > 0 && h("p.asked", h("a", { href: "#/approvals" }, t.approvals.proposeInstead)),
  ];
}
