"""Real Chromium, for the tests of pages."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]


@contextmanager
def chromium():
    if not (path := shutil.which("chromium")):
        give_up = pytest.fail if os.environ.get("SPLINTER_NEEDS_CHROMIUM") else pytest.skip
        give_up("Pages are tested in Chromium, and there is no `chromium` on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)
