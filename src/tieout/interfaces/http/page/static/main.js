// Starts the page: signs in if need be, then shows the view that the address names.
import { api, onSignedOut } from "./lib/api.js";
import { problem } from "./lib/notices.js";
import { locale } from "./lib/words.js";
import { startRouter } from "./shell/router.js";
import { createShell } from "./shell/shell.js";
import { redeemLink, signIn } from "./shell/signin.js";

const app = document.getElementById("app");
document.documentElement.lang = locale;

try {
  await redeemLink();
  const me = await api.get("/me");
  const shell = createShell(me);
  app.replaceChildren(...shell.parts);
  const stopRouter = startRouter(shell, me);
  onSignedOut(() => {
    stopRouter();
    signIn(app, "expired");
  });
} catch (error) {
  if (error.status === 401) signIn(app, error.path === "/me" ? null : "badLink");
  else app.replaceChildren(problem(error, () => location.reload()));
}
