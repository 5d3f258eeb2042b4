"""The Packs page and one opening, in Chromium slowed to a cheap phone on a poor connection."""

from typing import NamedTuple
from urllib.parse import urljoin

from playwright.sync_api import sync_playwright

from tests.support.chromium import OFFLINE, find_chromium

SLOWER = 4
SETTLE_MS = 2000
LINK = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 0.75e6 / 8}
WATCH = """
window.seen = { paint: 0, shift: 0 };
const watch = (type, note) => new PerformanceObserver((list) => list.getEntries().forEach(note))
  .observe({ type, buffered: true });
watch("largest-contentful-paint", (entry) => (seen.paint = entry.startTime));
watch("layout-shift", (entry) => (seen.shift += entry.value));
watch("resource", (entry) => entry.name.endsWith("/packs/open/") && (seen.answer = entry.responseEnd));
new MutationObserver((changes, observer) => {
  if (!document.querySelector("#reveal .slot")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (seen.card = performance.now())));
}).observe(document, { childList: true, subtree: true });
"""


class PhoneVisit(NamedTuple):
    paint: float  # milliseconds to the largest contentful paint
    shift: float  # the sum of all layout shifts
    first_card: float  # milliseconds from the opening's answer to the first frame with a card in it


def on_a_phone(packs_page: str, cookie: str) -> PhoneVisit:
    """Load the page with an empty cache, then buy the first pack on sale and open it."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        context = browser.new_context(
            viewport={"width": 390, "height": 844}, device_scale_factor=2, is_mobile=True, has_touch=True
        )
        name, _, value = cookie.partition("=")
        context.add_cookies([{"name": name, "value": value, "url": urljoin(packs_page, "/")}])
        context.add_init_script(WATCH)
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", LINK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        page.goto(packs_page)
        page.wait_for_timeout(SETTLE_MS)  # the network is never idle, since the inbox's stream stays open
        loaded = page.evaluate("seen")
        page.locator("[data-buy] button:not([type=button])").first.click()
        page.wait_for_selector("#packs-page:not([aria-busy]) .pile__top")
        page.locator(".pile__top").first.click()
        while not {"card", "answer"} <= (opened := page.evaluate("seen")).keys():
            page.wait_for_selector("#reveal .slot")
        browser.close()
    return PhoneVisit(loaded["paint"], loaded["shift"], opened["card"] - opened["answer"])
