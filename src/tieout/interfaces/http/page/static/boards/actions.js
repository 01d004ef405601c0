// What can be done with a whole board: refresh, export, share, schedule, rename, copy and delete it.
import { api, url } from "../lib/api.js";
import { button, h, submitting } from "../lib/dom.js";
import { field, group, oneOf } from "../lib/fields.js";
import { iconButton } from "../lib/icons.js";
import { attempt, copy, toast } from "../lib/notices.js";
import { opener, openPopup } from "../lib/popup.js";
import { language, t } from "../lib/words.js";
import { exportMenu } from "../report/actions.js";
import { scheduleButton } from "../watches/form.js";
import { openNewBoard, titleInput } from "./pin.js";

const words = t.boards;

export const audienceOf = ({ shared, roles }) =>
  !shared ? words.audiences.owner : roles.length ? words.audiences.roles(roles.join(t.comma)) : words.audiences.everyone;

export function boardActions(board, me, reload) {
  const path = url`/boards/${board.id}`;
  const change = (changes) => api.put(path, changes).then(() => reload());
  const more = iconButton("more", words.more, { "aria-haspopup": "dialog", onclick: () => openPopup(more, board.title, menu) });

  function rename(close) {
    const save = attempt((data) => change({ title: data.get("title") }).then(close));
    return h("form", { onsubmit: submitting(save) }, field(words.name, titleInput(board.title)), h(".row.end", h("button.primary", words.save)));
  }

  async function moveToProject() {
    if (!confirm(words.sureMove)) return;
    await api.post(`${path}/project`);
    toast(words.movedToProject);
    await reload();
  }

  async function remove() {
    if (!confirm(words.sure(board.title))) return;
    await api.delete(path);
    location.hash = "#/boards";
  }

  const item = (label, work) => button("", attempt(work), label);
  const menu = (close) =>
    h(
      ".menu",
      { onclick: close },
      board.may_edit && item(words.rename, () => openPopup(more, words.rename, rename)),
      item(words.copy, () => openNewBoard(more, words.copy, board.title, board.id)),
      board.may_edit && board.shared && me.can.includes("confirm") && item(words.toProject, moveToProject),
      board.may_edit && item(words.remove, remove),
    );

  return h(
    ".actions",
    exportMenu({
      name: board.title,
      formats: ["xlsx", "html"],
      cutOff: board.tiles.some(({ report }) => report?.sections.some(({ truncated }) => truncated)),
      read: (format) => api.post(`${path}/export?format=${format}`, { controls: board.controls, language }, { as: "blob" }),
    }),
    opener("link", t.share.title, (anchor) => openPopup(anchor, t.share.title, (close) => shareForm(board, me, change, close))),
    me.can.includes("watch") && scheduleButton({ question: board.title, board: board.id }),
    iconButton("retry", words.refresh, { onclick: () => reload() }),
    more,
  );
}

function shareForm(board, me, change, close) {
  const roles = board.roles.length ? board.roles : [me.role].filter(Boolean);
  const audiences = {
    owner: { shared: false, roles: [] },
    ...(roles.length > 0 && { roles: { shared: true, roles } }),
    everyone: { shared: true, roles: [] },
  };
  const labels = Object.entries(audiences).map(([name, audience]) => [name, audienceOf(audience)]);
  const present = labels.find(([, label]) => label === audienceOf(board))[0];
  const link = h("input", { readonly: true, value: location.href, onfocus: () => link.select() });
  const save = attempt((data) => change(audiences[data.get("audience")]).then(close));
  return h(
    "form",
    { onsubmit: submitting(save) },
    board.may_edit ? group(words.whoOpens, oneOf("audience", labels, present)) : h("p", audienceOf(board)),
    h("p.soft.small", words.aboutSharing),
    field(words.link, link),
    h(".row.end", button(".quiet", () => copy(link.value, () => link.focus()), t.share.copy), board.may_edit && h("button.primary", words.save)),
  );
}
