// One board, run as the person who looks at it.
import { audienceOf, boardActions } from "../boards/actions.js";
import { controlBar } from "../boards/controls.js";
import { tileGrid } from "../boards/grid.js";
import { api, url } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { attempt } from "../lib/notices.js";
import { language, moment, t } from "../lib/words.js";
import { closeSource } from "../report/source.js";

/** By board, so that coming back from a follow-up finds it as it was left. */
const chosen = new Map();

export default async function board({ me, params: { boardId }, signal }) {
  const path = url`/boards/${boardId}`;
  const element = h(".board");
  let latest;

  async function load(controls = chosen.get(boardId)) {
    latest?.abort();
    const request = (latest = new AbortController());
    element.ariaBusy = "true";
    try {
      const view = await api.post(`${path}/view`, { controls, language }, { signal: AbortSignal.any([signal, request.signal]) });
      chosen.set(boardId, controls);
      show(view);
    } finally {
      if (request === latest) element.ariaBusy = null;
    }
  }

  const reload = attempt(load);

  function show(view) {
    const keep = attempt(() => api.put(path, { controls: view.controls }).then(() => load()));
    const apply = async (controls) => {
      const part = document.activeElement.dataset.part ?? "period";
      await reload(controls);
      element.querySelector(`[data-part="${part}"]`).focus();
    };
    const about = [view.owner === null && t.boards.inProject, audienceOf(view), t.boards.readAt(moment(Date.now()))];
    closeSource();
    fill(
      element,
      h("header", h("div", h("h1", view.title), h("p.soft.small", about.filter(Boolean).join(" · "))), boardActions(view, me, reload)),
      view.tiles.length ? [controlBar(view, { apply, keep }), tileGrid(view, reload)] : h("p.empty", t.boards.noTiles),
    );
  }

  signal.addEventListener("abort", closeSource);
  await load();
  return element;
}
