// The board's one period and its filters, as chips that open the editors of a report.
import { filter } from "../chips/filter.js";
import { period } from "../chips/period.js";
import { button, h, submitting } from "../lib/dom.js";
import { glossary, named } from "../lib/glossary.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { openPopup } from "../lib/popup.js";
import { t } from "../lib/words.js";

const words = t.boards;

/** `apply` is given the new controls, and `keep` makes the present ones the board's own. */
export function controlBar(board, { apply, keep }) {
  const { controls, own_controls } = board;
  const isChanged = JSON.stringify(controls) !== JSON.stringify(own_controls);
  const chip = (symbol, part, text, isSet, form) =>
    h(
      isSet ? "button.chip.set" : "button.chip",
      { type: "button", "aria-haspopup": "dialog", "data-part": part, onclick: attempt(async ({ currentTarget }) => {
        const terms = await glossary();
        openPopup(currentTarget, t.chips.parts[part], (close) => form(board, terms, (change) => {
          close();
          apply({ ...controls, ...change });
        }));
      }) },
      icon(symbol),
      h("span.soft", t.chips.parts[part]),
      " ",
      text,
    );
  return h(
    ".chips.board-controls",
    { role: "group", "aria-label": words.controls },
    chip("clock", "period", board.period ?? words.ownPeriods, board.period, periodForm),
    chip("sliders", "filter", board.filters.join(" · ") || t.chips.none, board.filters.length, filterForm),
    isChanged && button(".quiet", () => apply(own_controls), words.reset),
    isChanged && board.may_edit && button(".quiet", keep, words.keep),
  );
}

function periodForm({ controls }, _, done) {
  const { fields, read } = period(controls);
  const notice = h("p.notice", { role: "alert" });
  function submit(data) {
    const choice = read(data);
    if (choice.refusal) notice.replaceChildren(choice.refusal);
    else done({ period: choice.period ?? choice.change.period ?? {} });
  }
  const onclick = ({ target }) => target.name === "period" && submit(new Map([["period", target.value]]));
  const clear = button(".quiet", () => done({ period: null }), words.ownPeriods);
  return h("form", { onsubmit: submitting(submit), onclick }, fields, notice, buttons(clear));
}

/** It offers each dimension that at least one tile can be filtered by. */
function filterForm({ controls, tiles }, terms, done) {
  const tablesOf = ({ metrics = [], table }) => [table, ...metrics.flatMap((name) => named(terms.metrics, name)?.cut_by ?? [])];
  const tables = new Set(tiles.flatMap(({ query }) => tablesOf(query ?? {})));
  const cuts = terms.cuts.filter(({ table }) => tables.has(table));
  const query = { metrics: [], filters: controls.filters, having: [] };
  const worded = controls.filters.map(({ column }) => ({ part: "filter", text: column }));
  const { fields, read } = filter(query, { ...terms, cuts, segments: [] }, worded);
  const submit = (data) => done({ filters: read(data).change.filters });
  return h("form", { onsubmit: submitting(submit) }, fields, buttons(button(".quiet", () => done({ filters: [] }), words.clear)));
}

const buttons = (other) => h(".row.end", other, h("button.primary", t.chips.apply));
