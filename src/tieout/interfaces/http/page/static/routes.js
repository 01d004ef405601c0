// The views. A view is `async ({ me, params, signal }) => element`, and `signal` aborts when the user leaves it.
// With `nav`, it is listed in the sidebar under the word `nav.NAME`; with `needs`, only for those with that permission;
// and with `feature`, only in a project that has it.
export const routes = [
  { path: "/", view: "thread" },
  { path: "/t/:threadId", view: "thread" },
  { path: "/t/:threadId/:traceId", view: "thread" },
  { path: "/shared/:shareId", view: "shared" },
  { path: "/trace/:traceId", view: "trace" },
  { path: "/boards", view: "boards", nav: { icon: "grid", needs: "ask" } },
  { path: "/boards/:boardId", view: "board" },
  { path: "/inbox", view: "inbox", nav: { icon: "bell", needs: "watch" } },
  { path: "/glossary", view: "glossary", nav: { icon: "book", needs: "ask" } },
  { path: "/approvals", view: "approvals", nav: { icon: "tick", feature: "approvals" } },
  { path: "/approvals/:approvalId", view: "approval" },
  { path: "/audit", view: "audit", nav: { icon: "clock", feature: "approvals", needs: "admin" } },
  { path: "/review", view: "review", nav: { icon: "flag", needs: "admin" } },
  { path: "/usage", view: "usage", nav: { icon: "bars", needs: "admin" } },
  { path: "/people", view: "people", nav: { icon: "people", needs: "admin" } },
  { path: "/preferences", view: "preferences", nav: { icon: "sliders" } },
];
