// The boards that the user may open.
import { audienceOf } from "../boards/actions.js";
import { openNewBoard } from "../boards/pin.js";
import { api, url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { opener } from "../lib/popup.js";
import { language, t } from "../lib/words.js";

const words = t.boards;

export default async function boards({ me, signal }) {
  const found = await api.get(url`/boards?language=${language}`, { signal });
  const origin = ({ owner }) => (owner === null ? words.inProject : owner !== me.user && words.by(owner));
  const item = (board) =>
    h(
      "li",
      h(
        "a",
        { href: url`#/boards/${board.id}` },
        h("strong", board.title),
        h("span.soft.small", [words.tiles(board.tile_count), origin(board), audienceOf(board)].filter(Boolean).join(" · ")),
      ),
    );
  return h(
    ".main-column.padded",
    h("header.heading", h("h1", t.nav.boards), h("p.soft", words.about)),
    h("ul.board-list", found.map(item), h("li", opener("plus", words.create, (anchor) => openNewBoard(anchor, words.create)))),
  );
}
