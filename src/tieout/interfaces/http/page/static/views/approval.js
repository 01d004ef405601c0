// One request: all that an approver needs to decide it, and its history.
import { decisions } from "../approvals/decisions.js";
import { badge, summary, requestView } from "../approvals/request.js";
import { entryView } from "../approvals/trail.js";
import { api, url } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { announce, attempt, problem } from "../lib/notices.js";
import { poll } from "../lib/poll.js";
import { moment, t } from "../lib/words.js";
import { refreshCounts } from "../shell/counts.js";

const words = t.approvals;

export default async function approval({ params, signal }) {
  const path = url`/approvals/${params.approvalId}`;
  const [column, errorBox] = [h(".main-column.padded", { tabindex: -1 }), h("div")];
  let shown = {};

  /** What is being typed stays, unless the request itself has changed. */
  async function load() {
    const events = await api.get(`${path}/audit`, { signal });
    if (shown.event === events[0].id && !shown.waitingUndo) return;
    const { approval } = await api.get(path, { signal });
    if (shown.event === events[0].id && shown.waitingUndo === approval.waiting_undo) return;
    if (shown.event) refreshCounts();
    shown = { event: events[0].id, waitingUndo: approval.waiting_undo };
    fill(
      column,
      heading(approval),
      h("section.part", requestView(approval), errorBox, decisions(approval, decided)),
      h("section.part", h("h2", words.history), h("ol.trail", events.toReversed().map((event) => entryView(event)))),
    );
  }

  const decided = attempt(async ({ approval, error }) => {
    if (approval && approval.id !== params.approvalId) return location.assign(url`#/approvals/${approval.id}`);
    fill(errorBox, error && problem(error));
    await load();
    if (error) return;
    column.focus({ preventScroll: true });
    announce(words.statuses[approval.status]);
  });

  await load();
  poll(load, signal);
  return column;
}

function heading(approval) {
  const { kind, status, asked_by, role, at, expires, approved_by, needed, editors, undoes } = approval;
  const open = status === "pending" || status === "stale";
  const theFix = undoes && h("a", { href: url`#/approvals/${undoes}` }, words.theFix);
  const facts = [
    approval.id,
    words.askedBy(role ? `${asked_by} (${role})` : asked_by, moment(at)),
    editors.length > 0 && words.rewrittenBy(editors.join(t.comma)),
    open && words.votes(approved_by.length, needed),
    open && words.until(moment(expires)),
  ];
  return h(
    "header.heading.asked",
    h("p", badge(status), h("strong", summary(approval))),
    h("h1", approval.words || words.kinds[kind]),
    h("p.soft", facts.filter(Boolean).join(" · "), theFix),
    status === "stale" && h("p.notice", { fix: words.stale, undo: words.staleUndo, definition: t.definitions.stale }[kind]),
  );
}
