// An entry of the audit trail.
import { url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { moment, t } from "../lib/words.js";
import { highlighted } from "../report/sql.js";
import { badge, summary } from "./request.js";

const link = (id) => h("a", { href: url`#/approvals/${id}` }, h("code", id));

/** `alone`, it also says which request it belongs to. */
export function entryView(event, alone) {
  const { at, action, user, approval_id, kind, undoes, words, sql, reason } = event;
  const asks = action === "requested" || action === "edited";
  const about = kind === "read" && !event.tables.length ? t.approvals.kinds.read : summary(event);
  return h(
    "li",
    h("time.soft", { datetime: at }, moment(at)),
    badge(action, t.audit.actions[action]),
    h(
      "div",
      h("p", h("strong", user ?? "tieout"), alone && [link(approval_id), h("span", about)]),
      alone && asks && words && h("p.soft", words),
      asks && kind === "undo" && h("p.soft", t.approvals.takesBack, undoes && link(undoes)),
      asks && (kind === "definition" ? h(".request", h("pre.diff", sql)) : h("code.sql", highlighted(sql))),
      action === "stale" && h("p.soft", kind === "definition" ? t.definitions.stale : t.audit.stale),
      reason && h("p.soft", reason),
    ),
  );
}
