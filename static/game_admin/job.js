// Shows a job's progress. Once it has ended, the page's own address leads on.
import { gettext } from "../js/i18n.js";
import { fetchAsUser, isSignedOut } from "../js/session.js";

const POLL_MS = 700;
const panel = document.querySelector("[data-job]");
const status = panel.querySelector("[role=status]");

// The work goes on without the page, so a lost connection or a busy server is only waited out.
async function hasEnded() {
  if (isSignedOut()) return false;
  const response = await fetchAsUser(panel.dataset.job, { cache: "no-store" });
  if (!response.ok) return response.status < 500 && response.status !== 429;
  const job = await response.json();
  if (job.status !== "running") return job.status !== "waiting";
  const stage = `${job.stage || gettext("Starting")}…`;
  if (status.textContent !== stage) status.textContent = stage;
  panel.querySelector("progress").value = job.percent;
  return false;
}

do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
while (!(await hasEnded().catch(() => false)));
location.reload();
