const PAUSE_MS = 250;

/** Runs `work` once calls stop for a moment. It gets a function that says if its result is still wanted. */
export function whenQuiet(work) {
  let timer, calls = 0;
  return () => {
    const call = ++calls;
    clearTimeout(timer);
    timer = setTimeout(() => work(() => call === calls), PAUSE_MS);
  };
}
