// The form around an editor. The server is asked which choices would fail, and those are switched off with its reason.
import { api } from "../lib/api.js";
import { button, h, submitting, whenPaused } from "../lib/dom.js";
import { attempt } from "../lib/notices.js";
import { language, t } from "../lib/words.js";
import { pruned, titleOf } from "./query.js";

const BATCH = 100;
const CHOICES = "input[name]:is([type=checkbox], [type=radio]), button[name]";

/**
 * An editor is `(query, terms, reading) => ({ fields, read })`. `read(formData)` gives the `change` to the query, or the
 * name of a `period`, with `words` that describe it; or else a `refusal`. A button with a name applies its value at once.
 */
export function editorForm({ part, editor, query, terms, reading, ask, close }) {
  const { fields, read } = editor(query, terms, reading);
  const notice = h("p.notice", { role: "alert" });
  const editOf = ({ change, period }) => ({ query: pruned({ ...query, ...change }, terms), period });

  const apply = attempt(async (data) => {
    const choice = read(data);
    const edit = editOf(choice);
    const [refusal] = choice.refusal ? [choice.refusal] : await obstacles([edit]);
    if (refusal) return notice.replaceChildren(refusal);
    if (!form.isConnected) return; // it was closed meanwhile, or applied by an earlier press
    close();
    form.remove();
    ask(titleOf(edit.query, terms, part, choice.words), edit);
  });

  function dataWith({ type, name, value }) {
    const data = new FormData(form);
    data[type === "checkbox" ? "append" : "set"](name, value);
    return data;
  }

  const review = whenPaused(
    attempt(async (signal) => {
      const controls = [...form.querySelectorAll(CHOICES)];
      const open = controls.filter((each) => !each.checked && !read(dataWith(each)).refusal);
      const reasons = await obstacles(
        open.map((each) => editOf(read(dataWith(each)))),
        signal,
      );
      for (const control of controls) {
        const reason = reasons[open.indexOf(control)] ?? "";
        // Not `disabled`: it can still be focused and pressed, to learn why.
        control.ariaDisabled = reason ? "true" : null;
        (control.closest("label") ?? control).title = reason;
      }
    }),
    0,
  );

  function onclick(event) {
    const control = event.target.closest(CHOICES);
    if (control?.ariaDisabled) {
      event.preventDefault();
      notice.replaceChildren((control.closest("label") ?? control).title);
    } else if (control?.type === "button") apply(dataWith(control));
  }

  function onchange() {
    notice.replaceChildren();
    for (const control of form.querySelectorAll(CHOICES)) control.ariaDisabled = null;
    review();
  }

  const buttons = h(".row.end", button(".quiet", close, t.cancel), h("button.primary", t.chips.apply));
  const form = h("form", { onsubmit: submitting(apply), onclick, onchange }, fields, notice, buttons);
  review();
  return form;
}

/** For each edit, why it cannot be answered, or null. */
async function obstacles(edits, signal) {
  const reasons = [];
  for (let start = 0; start < edits.length; start += BATCH) {
    reasons.push(...(await api.post("/edits/check", { edits: edits.slice(start, start + BATCH), language }, { signal })));
  }
  return reasons;
}
