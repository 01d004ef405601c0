// What the viewer may do with a request. Each decision opens a form of its own, so that none is made by a stray click.
import { api, url } from "../lib/api.js";
import { button, fill, h, submitting } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { t } from "../lib/words.js";

const MAX_REASON = 2000;
const words = t.approvals;

const reason = (label, required) => field(label, h("input", { name: "reason", required, maxlength: MAX_REASON }));

const FORMS = {
  approve: (approval) => h("p", words.consequence(approval)),
  edit: ({ sql }) => [
    field("SQL", h("textarea", { name: "sql", rows: 4, required: true, spellcheck: "false" }, sql)),
    h("p.soft.small", words.editAbout),
  ],
  reject: () => reason(words.whyReject, true),
  undo: () => [reason(words.whyUndo, false), h("p.soft.small", words.undoAbout)],
};

/** `decided` is given the request as it then stands, or the error. */
export function decisions(approval, decided) {
  const element = h(".decisions");

  function offer() {
    const buttons = approval.may.map((name) =>
      button(name === "approve" ? ".primary" : "", () => open(name), words.decisions[name]),
    );
    return fill(element, h(".row", buttons));
  }

  function open(name) {
    const confirm = h("button.primary", words.confirmations[name]);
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
