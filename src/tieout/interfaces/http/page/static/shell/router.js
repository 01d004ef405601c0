// Shows the view that the part of the address after # names.
import { isAbort } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { problem } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { routes } from "../routes.js";

/** Returns the function that stops it. */
export function startRouter(shell, me) {
  let visit;

  async function show(event) {
    if (location.hash.startsWith("#/signin/")) return location.reload();
    visit?.abort();
    const { signal } = (visit = new AbortController());
    shell.main.ariaBusy = "true";
    const element = await render(me, signal).catch((error) =>
      isAbort(error) ? null : h(".main-column.padded", problem(error, error.offline && show)),
    );
    if (signal.aborted) return;
    shell.show(element);
    document.title = [element.querySelector("h1")?.textContent, "tieout"].filter(Boolean).join(" · ");
    scrollTo({ top: 0, behavior: "instant" });
    if (event) shell.main.focus({ preventScroll: true });
    element.dispatchEvent(new Event("shown"));
  }

  const listening = new AbortController();
  const sameAddress = (event) => event.target.closest("a")?.href === location.href && show(event);
  addEventListener("hashchange", show, { signal: listening.signal });
  addEventListener("click", sameAddress, { signal: listening.signal });
  show();
  return () => {
    listening.abort();
    visit.abort();
  };
}

async function render(me, signal) {
  for (const { path, view } of routes) {
    const pattern = new RegExp(`^${path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}$`);
    const match = pattern.exec(location.hash.slice(1) || "/");
    if (!match) continue;
    const parts = Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
    const module = await import(`../views/${view}.js`).catch(() => {
      throw new Error(t.problem.notLoaded);
    });
    return module.default({ me, params: Object.fromEntries(parts), signal });
  }
  throw new Error(t.problem.noSuchPage);
}
