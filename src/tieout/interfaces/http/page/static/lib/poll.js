// Keeping a view up to date with what other people do.

/** Calls `look` at intervals while the tab is shown, and when it is shown again. A failure waits for the next time. */
export function poll(look, signal, milliseconds = 3000) {
  let isBusy = false;

  async function tick() {
    if (document.hidden || isBusy) return;
    isBusy = true;
    await look().catch(() => {});
    isBusy = false;
  }

  if (signal.aborted) return;
  const timer = setInterval(tick, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", tick, { signal });
}
