// Counts, times and costs, as the admin's views and a trace print them.
import { locale, t } from "../lib/words.js";

export const count = (value) => value.toLocaleString(locale);

export const cost = (value) => value.toLocaleString(locale, { minimumFractionDigits: 4, maximumFractionDigits: 4 });

export const duration = (ms) =>
  ms < 1000 ? t.trace.milliseconds(ms.toFixed(ms < 10 ? 1 : 0)) : t.trace.seconds((ms / 1000).toFixed(1));

export const who = ({ user, role }) => (role ? `${user} (${role})` : user);
