// Shows each <time data-local> in the reader's time zone, also those that a script adds later.
const format = new Intl.DateTimeFormat(document.documentElement.lang || undefined, { dateStyle: "medium", timeStyle: "short" });

function localiseTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const text = format.format(new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}

new MutationObserver(localiseTimes).observe(document.body, { childList: true, subtree: true });
localiseTimes();
