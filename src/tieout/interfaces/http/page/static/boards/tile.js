// One tile: its title, what it covers, what it could not apply, its figures, and what can be done with it.
import { button, h, submitting, uniqueId } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { iconButton } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { opener, openPopup } from "../lib/popup.js";
import { language, t } from "../lib/words.js";
import { createContent } from "./content.js";
import { titleInput } from "./pin.js";

const words = t.boards;

/** `editor` is absent for a viewer who may not change the board. `footnotes` are the caveats that tiles share. */
export function createTile(tile, { editor, footnotes, ask, follow }) {
  const heading = h("h2", { id: uniqueId() }, tile.title);
  const element = h("article.tile", { "aria-labelledby": heading.id, "data-id": tile.id });
  element.classList.toggle("wide", tile.wide);
  const menu = editor && iconButton("more", words.changeTile, { "aria-haspopup": "dialog", onclick: () => openMenu(menu, tile, editor) });
  if (!tile.report) {
    element.classList.add("failed");
    const detail = editor && h("p.soft.small", { lang: "en" }, tile.error.message);
    element.append(h("header", heading, menu), h(".tile-content", h("p", { role: "note" }, tile.problem), detail));
    return element;
  }

  const content = createContent(tile, { ask, onShow: (change) => editor?.remember(tile, change) });
  const caveats = tile.report.caveats.filter((text) => !tile.warnings.includes(text));
  const marks = caveats.filter((text) => footnotes.includes(text));
  const numbers = marks.map((text) => footnotes.indexOf(text) + 1).sort((a, b) => a - b);
  const own = caveats.filter((text) => !marks.includes(text));

  element.classList.toggle("single", content.isFigure);
  element.classList.toggle("differs", tile.warnings.length > 0);
  element.append(
    ...[
      h("header", heading, content.choices, menu),
      h("p.scope", scopeOf(tile), marks.length > 0 && h("sup", { title: marks.join("\n") }, numbers.join(","))),
      ...tile.warnings.map((text) => h("p.warning", { role: "note" }, text)),
      content.element,
      own.length > 0 && h("ul.caveats", own.map((text) => h("li", text))),
      h(
        "footer",
        tile.why && button(".quiet", attempt(() => follow(tile, words.why, { query: tile.why, explain: true, language })), words.why),
        opener(null, words.followUp, (anchor) => openFollowUp(anchor, tile, follow)),
        iconButton("source", t.source.title, { onclick: content.openAll }),
      ),
    ].filter(Boolean),
  );
  return element;
}

/** How its query was read, but for what the title or the figures say: the metric, the groups and a plain comparison. */
function scopeOf({ report, query }) {
  const isPlain = query?.compare === "previous" && !query.also_year_ago;
  const isShown = ({ part }, at) => at > 0 && part !== "grouping" && !(part === "comparison" && isPlain);
  const lines = report.sections[0].reading.filter(isShown);
  return lines.map(({ part, label, text }) => (part === "comparison" ? `${label} ${text}` : text)).join(" · ");
}

function openFollowUp(anchor, tile, follow) {
  const input = h("input", { name: "message", required: true, maxlength: 2000, placeholder: words.followUpExample });
  const send = attempt((data) => follow(tile, data.get("message")));
  openPopup(anchor, tile.title, () =>
    h("form", { onsubmit: submitting(send) }, field(words.followUp, input), h(".row.end", h("button.primary", words.ask))),
  );
}

function openMenu(anchor, tile, editor) {
  const item = (label, work) => button("", attempt(work), label);
  openPopup(anchor, tile.title, (close) =>
    h(
      ".menu",
      { onclick: close },
      item(words.edit, () => openForm(anchor, tile, editor)),
      item(tile.wide ? words.narrow : words.widen, () => editor.change(tile, { wide: !tile.wide })),
      item(words.earlier, () => editor.move(tile, -1)),
      item(words.later, () => editor.move(tile, 1)),
      item(words.removeTile, () => editor.remove(tile)),
    ),
  );
}

function openForm(anchor, tile, editor) {
  const period = h("input", { name: "period", value: tile.own_period, maxlength: 100, placeholder: words.asPinned });
  const title = Object.assign(titleInput(tile.own_title, false), { placeholder: tile.title });
  openPopup(anchor, words.edit, (close) => {
    const save = attempt(async (data) => {
      await editor.change(tile, { title: data.get("title").trim() || null, period: data.get("period").trim() || null });
      close();
    });
    return h(
      "form",
      { onsubmit: submitting(save) },
      field(words.name, title),
      field(words.tilePeriod, period),
      h(".row.end", h("button.primary", words.save)),
    );
  });
}
