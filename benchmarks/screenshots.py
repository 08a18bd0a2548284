"""Retakes the screenshots in docs/images/.

Run from the repository's root: python -m benchmarks.screenshots
"""

from __future__ import annotations

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import ROOT, Visitor, launch_chromium, running_server
from tests.browser.test_data import shows, upload

FOLDER = ROOT / "docs" / "images"
# Name → the address, and whether the theme is dark.
PAGES = {
    "explore": ("", False),
    "inspect": ("inspect?data=light", True),
    "learn": ("learn?lesson=subspaces", False),
}


def save(app: Visitor, name: str) -> None:
    app.page.mouse.move(0, 0)
    path = FOLDER / f"{name}.webp"
    Image.open(io.BytesIO(app.page.screenshot())).save(path, quality=88, method=6)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} kB")


def walk_through(app: Visitor) -> None:
    """The steps of docs/walkthrough.md."""
    upload(app.open("data"), "customers.xlsx")
    save(shows(app, "300 samples"), "walkthrough-data")
    save(app.click("Find the clusters"), "walkthrough-clusters")
    app.click("Rename").page.get_by_label("Name of cluster 1").fill("Frequent visitors")
    app.page.keyboard.press("Enter")
    app.idle().page.keyboard.press("Escape")
    app.idle().click("All profiles").page.set_viewport_size({"width": 1280, "height": 1180})
    app.idle().main.evaluate("page => page.scrollTo(0, page.scrollHeight)")
    save(app.idle(), "walkthrough-profiles")


def main() -> None:
    with running_server() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name, (address, dark) in PAGES.items():
            save(Visitor(browser, server.url, height=800, dark=dark).open(address), name)
        walk_through(Visitor(browser, server.url, width=1280, height=860))


if __name__ == "__main__":
    main()
