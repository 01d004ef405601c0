// What surrounds every view: the sidebar, which is a drawer on a narrow screen, and the bar that opens it.
import { api } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { brand, icon, iconButton } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { routes } from "../routes.js";
import { refreshCounts } from "./counts.js";
import { createHistory } from "./history.js";
import { languageSwitch, themeSwitch } from "./switches.js";

export function createShell(me) {
  const main = h("main", { tabindex: -1 });
  const history = me.can.includes("ask") && createHistory(markCurrent);
  const sidebar = h(
    "nav.sidebar",
    { id: "sidebar", popover: true, "aria-label": t.nav.label, onclick: closeAfterLink },
    brand("a", { href: "#/" }),
    h("a.button.new", { href: "#/" }, icon("plus"), t.nav.newQuestion),
    history,
    h("ul.links", routes.filter(({ nav }) => nav && isOffered(nav, me)).map(link)),
    h(
      ".account",
      h("a.who", { href: "#/preferences", title: t.access.title }, h("strong", me.name), h("span.soft", standing(me))),
      languageSwitch(),
      themeSwitch(),
      iconButton("leave", t.nav.signOut, { onclick: attempt(signOut) }),
    ),
  );
  const bar = h(
    "header.bar",
    iconButton("menu", t.nav.label, { popovertarget: "sidebar" }),
    brand(),
    h("a.icon-button", { href: "#/", "aria-label": t.nav.newQuestion }, icon("plus")),
  );

  function closeAfterLink(event) {
    if (event.target.closest("a") && sidebar.matches(":popover-open")) sidebar.hidePopover();
  }

  function markCurrent() {
    for (const anchor of sidebar.querySelectorAll("li a")) {
      anchor.ariaCurrent = anchor.hash === location.hash ? "page" : null;
    }
  }

  function show(element) {
    main.replaceChildren(element);
    main.ariaBusy = null;
    markCurrent();
    refreshCounts();
  }

  return { main, show, parts: [button(".skip", () => main.focus(), t.nav.skip), bar, sidebar, main] };
}

const standing = ({ role, can }) => role ?? (can.includes("admin") ? t.access.operator : t.access.noRole);

const isOffered = ({ needs, feature }, me) => (!needs || me.can.includes(needs)) && (!feature || me[feature]);

const link = ({ path, view, nav }) =>
  h("li", h("a", { href: `#${path}` }, icon(nav.icon), t.nav[view], h("span.count", { "data-count": view })));

async function signOut() {
  await api.delete("/auth/session");
  sessionStorage.clear();
  location.replace("/");
}
