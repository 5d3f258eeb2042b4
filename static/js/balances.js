// The player's balances in the header.
const purse = (page, currency) => page.querySelector(`[data-balance="${CSS.escape(currency)}"]`);

export const balanceOf = (currency = "main") => Number(purse(document, currency)?.dataset.held ?? 0);

/** Copies the balances from a page that was just fetched, and sends "balances" to the document. */
export function showBalances(fresh) {
  for (const place of document.querySelectorAll("[data-balance]")) {
    const latest = purse(fresh, place.dataset.balance);
    if (latest) [place.textContent, place.dataset.held] = [latest.textContent, latest.dataset.held];
  }
  document.dispatchEvent(new Event("balances"));
}
