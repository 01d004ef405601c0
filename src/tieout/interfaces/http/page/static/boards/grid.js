// A board's tiles, in an order that their editor can change by dragging a title, and the caveats that they share.
import { api, url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { announce, attempt } from "../lib/notices.js";
import { language, t } from "../lib/words.js";
import { refreshHistory } from "../shell/history.js";
import { createTile } from "./tile.js";

export function tileGrid(board, reload) {
  const path = url`/boards/${board.id}`;
  const pathOf = (tile) => `${path}${url`/tiles/${tile.id}`}`;
  const elementOf = (tile) => [...grid.children].find(({ dataset }) => dataset.id === tile.id);
  const saveOrder = () => api.put(path, { order: [...grid.children].map(({ dataset }) => dataset.id) });

  const editor = !board.may_edit ? null : {
    remember: attempt((tile, change) => api.put(pathOf(tile), change)),
    change: (tile, change) => api.put(pathOf(tile), change).then(() => reload()),
    remove: (tile) => confirm(t.boards.sureTile(tile.title)) && api.delete(pathOf(tile)).then(() => reload()),
    move(tile, by) {
      const element = elementOf(tile);
      if (by < 0) element.previousElementSibling?.before(element);
      else element.nextElementSibling?.after(element);
      announce(t.boards.moved([...grid.children].indexOf(element) + 1));
      setTimeout(() => element.querySelector("header > .icon-button").focus());
      return saveOrder();
    },
  };

  /** The tile is the thread's first answer, and the message follows it. */
  async function follow(tile, message, more) {
    const { thread_id } = await api.post(`${pathOf(tile)}/thread`, { controls: board.controls, language });
    await ask(message, { thread_id, ...more });
  }

  const caveats = board.tiles.flatMap(({ report, warnings }) => report?.caveats.filter((text) => !warnings.includes(text)) ?? []);
  const footnotes = [...new Set(caveats.filter((text, at) => caveats.lastIndexOf(text) > at))];
  const grid = h(".tiles", board.tiles.map((tile) => createTile(tile, { editor, footnotes, ask: attempt(ask), follow })));
  if (editor) allowDragging(grid, attempt(saveOrder));
  return [grid, footnotes.length > 0 && h("ol.footnotes", { "aria-label": t.report.caveats }, footnotes.map((text) => h("li", text)))];
}

async function ask(message, more) {
  const { thread_id } = await api.post("/chat", { message, ...more }, { headers: { Prefer: "respond-async" } });
  location.hash = url`#/t/${thread_id}`;
  refreshHistory();
}

function allowDragging(grid, onMoved) {
  let dragged = null;
  for (const heading of grid.querySelectorAll(".tile > header h2")) heading.draggable = true;
  grid.addEventListener("dragstart", ({ target, dataTransfer }) => {
    dragged = target.draggable ? target.closest(".tile") : null;
    if (dragged) dataTransfer.setDragImage(dragged, 24, 24);
  });
  const targetOf = (event) => (dragged && event.target.closest(".tile") !== dragged ? event.target.closest(".tile") : null);
  const mark = (target) => [...grid.children].forEach((tile) => tile.classList.toggle("drop", tile === target));
  grid.addEventListener("dragover", (event) => {
    mark(targetOf(event));
    if (targetOf(event)) event.preventDefault();
  });
  grid.addEventListener("drop", (event) => {
    const target = targetOf(event);
    if (!target) return;
    event.preventDefault();
    const isLater = dragged.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
    target[isLater ? "after" : "before"](dragged);
    onMoved();
  });
  grid.addEventListener("dragend", () => mark((dragged = null)));
}
