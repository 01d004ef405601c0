// How much waits for the user in each view, shown beside its link in the sidebar.
import { api } from "../lib/api.js";
import { refreshHistory } from "./history.js";

const POLL_MS = 20_000;
let unreadThreads = 0;

export async function refreshCounts() {
  const badges = document.querySelectorAll("[data-count]");
  if (document.hidden || !badges.length) return;
  // If this fails the counts stay as they were, and the view says what is wrong.
  const counts = await api.get("/counts").catch(() => null);
  if (!counts) return;
  for (const badge of badges) badge.textContent = counts[badge.dataset.count] || "";
  if (counts.threads || unreadThreads) refreshHistory();
  unreadThreads = counts.threads;
}

setInterval(refreshCounts, POLL_MS);
document.addEventListener("visibilitychange", refreshCounts);
