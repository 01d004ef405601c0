// What can be done with a report: export it, share it, confirm it, and say whether it is right.
import { api } from "../lib/api.js";
import { button, h, submitting } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { icon } from "../lib/icons.js";
import { attempt, toast } from "../lib/notices.js";
import { opener, openPopup } from "../lib/popup.js";
import { t } from "../lib/words.js";

const MAX_COMMENT = 2000;
const MAX_QUESTION = 500;

export const exportButton = (path, report) =>
  exportMenu({
    name: report.sections[0].title,
    cutOff: report.sections.some((section) => section.truncated),
    read: (format) => api.get(`${path}/export?format=${format}`, { as: "blob" }),
  });

/** `read` gives the file in one of the formats. With `cutOff`, it has more rows than are shown. */
export function exportMenu({ name, cutOff, read, formats = Object.keys(t.export.formats) }) {
  const download = attempt(async (format) => {
    if (cutOff) toast(t.export.reading);
    const href = URL.createObjectURL(await read(format));
    h("a", { href, download: `${name.slice(0, 80)}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  const menu = (close) =>
    h(
      ".menu",
      { onclick: close },
      formats.map((format) => button("", () => download(format), t.export.formats[format], h("code.soft", `.${format}`))),
      cutOff && h("p.soft.small", t.export.allRows),
    );
  return opener("download", t.export.title, (anchor) => openPopup(anchor, t.export.title, menu));
}

export function confirmButton({ trace_id, report }) {
  function content(close) {
    const keep = attempt(async (data) => {
      await api.post("/confirmations/reports", { trace_id, question: data.get("question") });
      close();
      toast(t.confirm.kept);
    });
    const input = h("input", { name: "question", value: report.question, required: true, maxlength: MAX_QUESTION });
    return h(
      "form",
      { onsubmit: submitting(keep) },
      field(t.confirm.question, input),
      h("p.soft.small", t.confirm.aboutQuery),
      h(".row.end", h("button.primary", t.confirm.title)),
    );
  }
  return opener("book", t.confirm.title, (anchor) => openPopup(anchor, t.confirm.title, content));
}

/** For an entry of the glossary. `item` is its key in the project file. */
export function confirmTermButton(item, onConfirmed) {
  function content(close) {
    const confirm = attempt(async () => {
      await api.post("/confirmations/items", { item });
      close();
      toast(t.confirm.done);
      await onConfirmed();
    });
    return [h("p.soft.small", t.confirm.aboutItem), h(".row.end", button(".primary", confirm, t.confirm.title))];
  }
  return opener("tick", t.confirm.title, (anchor) => openPopup(anchor, t.confirm.title, content));
}

export function feedback(path, { rating = null, comment = null }) {
  // The server keeps the comment unless a change names it.
  async function save(change) {
    await api.put(`${path}/feedback`, change);
    ({ rating, comment } = { comment, ...change });
    show();
  }

  const toggleRight = attempt(() => save({ rating: rating === "right" ? null : "right" }));
  const markWrong = attempt(async () => {
    await save({ rating: "wrong" });
    if (!document.querySelector("dialog[open]")) openPopup(buttons.wrong, t.feedback.wrong, commentForm);
  });
  const buttons = {
    right: button(".quiet.right", toggleRight, icon("tick"), t.feedback.right),
    wrong: button(".quiet.wrong", markWrong, icon("close"), t.feedback.wrong),
  };

  function show() {
    for (const [name, element] of Object.entries(buttons)) element.ariaPressed = `${name === rating}`;
  }

  function commentForm(close) {
    const send = attempt(async (data) => {
      await save({ rating: "wrong", comment: data.get("comment") || null });
      close();
      toast(t.feedback.thanks);
    });
    const remove = attempt(async () => {
      await save({ rating: null, comment: null });
      close();
    });
    return h(
      "form",
      { onsubmit: submitting(send) },
      field(t.feedback.why, h("textarea", { name: "comment", rows: 3, maxlength: MAX_COMMENT }, comment)),
      h(".row.end", button(".quiet", remove, t.feedback.remove), h("button.primary", t.feedback.send)),
    );
  }

  show();
  return h(".feedback", { role: "group", "aria-label": t.feedback.label }, Object.values(buttons));
}
