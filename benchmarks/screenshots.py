"""Retakes the screenshots in docs/images/.

Run from the repository's root: python -m benchmarks.screenshots
"""

from __future__ import annotations

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import ROOT, Visitor, launch_chromium, running_server

FOLDER = ROOT / "docs" / "images"
# Name → the address, and whether the theme is dark.
SHOTS = {
    "explore": ("", False),
    "inspect": ("inspect?data=light", True),
    "learn": ("learn?lesson=subspaces", False),
}


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    print("| image | size |\n|---|---|")
    with running_server() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name, (address, dark) in SHOTS.items():
            app = Visitor(browser, server.url, width=1440, height=800, dark=dark).open(address)
            picture, path = Image.open(io.BytesIO(app.page.screenshot())), FOLDER / f"{name}.webp"
            picture.save(path, quality=92, method=6)
            print(f"| {path.relative_to(ROOT)} | {path.stat().st_size // 1000} kB |")
            app.page.context.close()


if __name__ == "__main__":
    main()
