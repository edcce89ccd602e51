"""From navigation to the first result."""

from playwright.sync_api import Playwright

from bench.figures import Figures
from bench.peers import PAGES
from bench.visits import new_profile, settle, visit
from harness.host import Host


def start(playwright: Playwright, host: Host, figures: Figures) -> None:
    for who, path in PAGES.items():
        with new_profile(playwright) as context:
            page = visit(context, host.url + path)
            figures.add("First result, cold, loopback", who, page.evaluate("firstResult"), goal="2.5x")
            if who == "Etude":
                page.get_by_text("Available offline").wait_for()
            settle()
            page.close()
            page = visit(context, host.url + path)
            figures.add("First result, return visit", who, page.evaluate("firstResult"), goal="4x")
