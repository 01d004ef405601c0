// What the viewer may do with a request. Each decision opens a form of its own, so that none is made by a stray click.
import { api, url } from "../lib/api.js";
import { button, fill, h, submitting } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { t } from "../lib/words.js";

const MAX_REASON = 2000;
const words = t.approvals;

export const reasonField = (label, required) =>
  field(label, h("input", { name: "reason", required, maxlength: MAX_REASON }));

export const sqlField = (sql, placeholder) =>
  field("SQL", h("textarea", { name: "sql", rows: 4, required: true, spellcheck: "false", placeholder }, sql));

function consequence(approval) {
  if (approval.kind !== "definition") return words.consequence(approval);
  return approval.preview.as_patch ? t.definitions.willBePatch : t.definitions.consequence;
}

const FORMS = {
  approve: (approval) => h("p", consequence(approval)),
  edit: ({ sql }) => [sqlField(sql), h("p.soft.small", words.editAbout)],
  reject: () => reasonField(words.whyReject, true),
  undo: ({ kind }) => [
    reasonField(words.whyUndo, false),
    h("p.soft.small", (kind === "definition" ? t.definitions : words).undoAbout),
  ],
};

/** `decided` is given the request as it then stands, or the error. */
export function decisions(approval, decided) {
  const element = h(".decisions");
  const { kind, status, cannot_approve, waiting_undo } = approval;
  const worded = (name) => (name === "reject" && kind === "read" && status === "approved" ? "end" : name);

  function offer() {
    const buttons = approval.may.map((name) =>
      button(name === "approve" ? ".primary" : "", () => open(name), words.decisions[worded(name)]),
    );
    return fill(
      element,
      h(".row", buttons),
      cannot_approve && h("p.soft.small", words.cannotApprove[cannot_approve]),
      waiting_undo && h("p.asked", h("a", { href: url`#/approvals/${waiting_undo}` }, words.waitingUndo)),
    );
  }

  function open(name) {
    const confirm = h("button.primary", words.confirmations[worded(name)]);
    const cancel = button("", () => offer().querySelector("button").focus(), t.cancel);
    const onsubmit = submitting((data) => {
      confirm.disabled = true;
      const body = name === "approve" ? { revision: approval.revision } : Object.fromEntries(data);
      api
        .post(url`/approvals/${approval.id}/${name}`, body)
        .then(
          (reply) => decided({ approval: reply.approval }),
          (error) => decided({ error }),
        )
        .finally(() => (confirm.disabled = false));
    });
    fill(element, h("form", { onsubmit }, FORMS[name](approval), h(".row", confirm, cancel)));
    (element.querySelector("input, textarea") ?? cancel).focus();
  }

  return offer();
}
