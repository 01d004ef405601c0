// The button on an answer that pins it to a board, and the form that names a new board.
import { api, url } from "../lib/api.js";
import { fill, h, submitting } from "../lib/dom.js";
import { field, group, oneOf } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { opener, openPopup } from "../lib/popup.js";
import { language, t } from "../lib/words.js";

const words = t.boards;
const NEW = "new";

export const titleInput = (value, required = true) => h("input", { name: "title", value, required, maxlength: 100 });

export function pinButton({ trace_id }) {
  return opener("pin", words.pin, async (anchor) => {
    const boards = (await api.get(url`/boards?language=${language}`)).filter((board) => board.may_edit);
    openPopup(anchor, words.pinTo, () => form(trace_id, boards));
  });
}

function form(trace_id, boards) {
  const name = field(words.name, titleInput(words.firstName));
  const choices = [...boards.map(({ id, title }) => [id, title]), [NEW, words.create]];
  const pin = attempt(async (data) => {
    const id = data.has("title") ? (await api.post("/boards", { title: data.get("title") })).id : data.get("board");
    const { title } = await api.post(url`/boards/${id}/tiles`, { trace_id });
    const link = h("a.button", { href: url`#/boards/${id}` }, words.open);
    fill(element, h("p", { role: "status" }, words.pinned(title)), h(".row.end", link));
    link.focus();
  });
  const update = () => (name.hidden = name.control.disabled = (new FormData(element).get("board") ?? NEW) !== NEW);
  const element = h(
    "form",
    { onsubmit: submitting(pin), onchange: update },
    boards.length > 0 && group(words.board, oneOf("board", choices, boards.at(-1).id)),
    name,
    h("p.soft.small", words.aboutPin),
    h(".row.end", h("button.primary", words.pin)),
  );
  update();
  return element;
}

/** Asks for a name, makes the board, and goes to it. */
export function openNewBoard(anchor, label, title, copy_of) {
  const create = attempt(async (data) => {
    const { id } = await api.post("/boards", { title: data.get("title"), copy_of });
    location.hash = url`#/boards/${id}`;
  });
  openPopup(anchor, label, () =>
    h("form", { onsubmit: submitting(create) }, field(words.name, titleInput(title)), h(".row.end", h("button.primary", words.save))),
  );
}
