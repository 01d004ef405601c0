// How the question was read, as chips. Changing one sends the changed metric query, so no model is involved.
import { h } from "../lib/dom.js";
import { glossary } from "../lib/glossary.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { openPopup } from "../lib/popup.js";
import { t } from "../lib/words.js";
import { comparison, grouping, metric, ranking } from "./editors.js";
import { filter } from "./filter.js";
import { editorForm } from "./form.js";
import { period } from "./period.js";
import { hasGroups, isComparable } from "./query.js";

const EDITORS = { metric, period, comparison, filter, grouping, ranking };

/** With no query, they only inform. */
export function chips(reading, { lang, query, ask }) {
  const edit = (part) =>
    attempt(async ({ currentTarget: anchor }) => {
      const terms = await glossary();
      openPopup(anchor, t.chips.parts[part], (close) =>
        editorForm({ part, editor: EDITORS[part], query, terms, reading, ask, close }),
      );
    });
  const opening = (part) => ({ type: "button", "aria-haspopup": "dialog", onclick: edit(part) });

  const chip = ({ part, label, text, carried }) => {
    const content = [h("span.soft", label), " ", h("span", text), carried && h("span.carried", t.chips.carried)];
    return query && EDITORS[part]
      ? h("button.chip", { lang, ...opening(part) }, content)
      : h("span.chip", { lang }, content);
  };
  const absent = (part) => !reading.some((line) => line.part === part) && applies(part, query);
  const adder = (part) =>
    h(
      "button.chip.add",
      { ...opening(part), "aria-label": t.chips.add(t.chips.parts[part]) },
      icon("plus"),
      t.chips.parts[part],
    );

  const adders = query && h(".adders", Object.keys(EDITORS).filter(absent).map(adder));
  return reading.length > 0 && h(".chips", { role: "group", "aria-label": t.chips.label }, reading.map(chip), adders);
}

const applies = (part, query) => ({ ranking: hasGroups, comparison: isComparable })[part]?.(query) ?? true;
