// Watching and retrying a job, through lost connections and restarts of the server.
import { api, url } from "../lib/api.js";

const UNFINISHED = new Set(["queued", "planning", "querying", "writing"]);
const PAUSE_MS = 1500;

/** Resolves to the settled job. `progress` is told each step, the report so far, and whether the server can be reached. */
export async function watch(jobId, progress, signal) {
  for (;;) {
    await stream(jobId, progress, signal);
    // A stream cannot tell its own end from a lost connection or an expired session. The job can.
    try {
      const job = await api.get(url`/jobs/${jobId}`, { signal });
      if (!UNFINISHED.has(job.status)) return job;
    } catch (error) {
      if (!(error.offline || error.status === 429 || error.status >= 500)) throw error;
      progress.reconnecting(true);
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

/** If the job is running again already, as after a retry whose reply was lost, that is no error. */
export async function retryJob(jobId) {
  try {
    return await api.post(url`/jobs/${jobId}/retry`);
  } catch (error) {
    const job = error.status === 409 && (await api.get(url`/jobs/${jobId}`));
    if (!job || job.status === "cancelled") throw error;
    return job;
  }
}

function stream(jobId, progress, signal) {
  signal.throwIfAborted();
  return new Promise((resolve) => {
    const source = new EventSource(url`/jobs/${jobId}/events`);
    const end = () => resolve(source.close());
    source.onopen = () => progress.reconnecting(false);
    source.onerror = end;
    source.onmessage = (event) => {
      const { status, preview } = JSON.parse(event.data);
      if (UNFINISHED.has(status)) progress.enter(status);
      if (preview) progress.preview(preview);
    };
    signal.addEventListener("abort", end);
  });
}
