"""The replay page, in real Chromium."""

from contextlib import contextmanager
from functools import cache

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser import chromium
from tests.play import table
from tests.replay.games import SCRIPT, bots_game, page_of, short_game


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def watch(browser, tmp_path):
    """Opens a page. Whatever is done with it, it must raise no error and ask for nothing but itself."""

    @contextmanager
    def opened(html, width=1280, height=720, motion="reduce"):
        path = tmp_path / "replay.html"
        path.write_text(html, "utf-8")
        page = browser.new_page(
            viewport={"width": width, "height": height}, offline=True, reduced_motion=motion
        )
        troubles, requests = [], []
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        page.wait_for_selector("#story [aria-current]", state="attached")
        yield page
        page.close()
        assert not troubles
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]

    return opened


@cache
def short_page():
    return page_of(short_game(), gm=True)


def map_of(page):
    return page.evaluate("document.getElementById('map').toDataURL()")


def now(page):
    return page.locator("#story [aria-current]")


def test_stepping_and_scrubbing_move_the_map_story_clock_and_scores(watch):
    with watch(short_page()) as page:
        start = map_of(page)
        page.get_by_label("Step forward").click()
        expect(now(page)).to_contain_text("enter room 2")
        second = map_of(page)
        assert second != start
        page.keyboard.press("End")
        expect(page.locator("#standings tr", has_text="Ann")).to_contain_text("300")
        expect(page.locator("#clock")).not_to_have_text("0:00")
        expect(page.locator("#chart .score")).to_have_count(4)
        page.locator("#timeline").fill("1")
        assert map_of(page) == second
        page.keyboard.press("ArrowLeft")
        assert map_of(page) == start
        expect(page.locator("#clock")).to_have_text("0:00")
        page.locator("#story").get_by_text("The level shifts").click()
        expect(page.locator("#clock")).to_have_text("0:10")


def test_the_space_bar_plays_to_the_end(watch):
    with watch(short_page(), motion="no-preference") as page:
        page.get_by_label("Speed").select_option("5")
        page.keyboard.press("Space")
        expect(page.locator("#timeline")).to_have_value(
            page.get_attribute("#timeline", "max"), timeout=30_000
        )
        expect(page.locator("#play")).to_have_attribute("aria-label", "Play")


def test_the_switch_hides_the_gms_map_and_lines_and_keeps_the_time(watch):
    with watch(short_page()) as page:
        page.keyboard.press("End")
        whole, time = map_of(page), page.inner_text("#clock")
        expect(page.locator("#story")).to_contain_text("room 3")
        page.get_by_role("button", name="Players").click()
        expect(page.locator("#story")).not_to_contain_text("room 3")
        expect(page.locator("#standings")).to_contain_text("?")
        assert map_of(page) != whole and page.inner_text("#clock") == time
        page.keyboard.press("v")
        assert map_of(page) == whole


def test_names_and_notes_stay_text(watch):
    game = table.start(replace(table.level({1: {"name": SCRIPT}}), title=SCRIPT), "<b>Al</b>")
    table.play(game, f"note {SCRIPT}")
    with watch(page_of(game, gm=True)) as page:
        expect(page.locator("h1")).to_have_text(SCRIPT)
        expect(page.locator("#story")).to_contain_text(f"Note: {SCRIPT}")
        expect(page.locator("#standings .name")).to_have_text("<b>Al</b>")
        assert page.locator("img, b").count() == 0 and page.evaluate("window.broken") is None


def test_an_arena_charts_kills_and_fits_a_phone(watch):
    with watch(page_of(bots_game(0, mode="deathmatch"), gm=False), 360, 740) as page:
        expect(page.locator("#scores figcaption")).to_have_text("kills over time")
        expect(page.locator("#views")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        for part in ("#map", "#play", "#timeline", "#story [aria-current]"):
            expect(page.locator(part)).to_be_in_viewport()
        page.get_by_role("button", name="Whole").click()
        whole = map_of(page)
        page.locator("#standings tr").first.click()
        expect(page.locator("#close-up")).to_have_attribute("aria-pressed", "true")
        assert map_of(page) != whole


def test_each_floor_can_be_chosen(watch):
    with watch(page_of(bots_game(1, floors=2, limit=1200), gm=True)) as page:
        upper = map_of(page)
        page.get_by_role("button", name="Floor 2").click()
        assert map_of(page) != upper
        page.get_by_role("button", name="Floor 1").click()
        assert map_of(page) == upper


def test_each_highlight_jumps_to_its_moment(watch):
    with watch(page_of(bots_game("zanzibar-quince", rooms=14, limit=3600), gm=True)) as page:
        reel = page.locator("#reel button")
        assert page.locator("#curve circle").count() == reel.count() > 1
        for highlight in reel.all()[::-1]:
            highlight.click()
            expect(page.locator("#clock")).to_have_text(highlight.locator("time").inner_text())
        first = page.locator("#viewers").inner_text()
        page.keyboard.press("h")
        expect(reel.first).to_have_attribute("aria-current", "false")
        assert page.locator("#viewers").inner_text() != first
