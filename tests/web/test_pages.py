"""The pages, in real Chromium."""

import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from crawl import library
from crawl.level.file import save_level
from crawl.play.log import read_log
from crawl.play.verify import verify
from tests.browser import chromium
from tests.play import table
from tests.web.site import GAME, PATIENCE

LAPTOP, PHONE = (1366, 768), (390, 844)
MARKUP = "<img src=x onerror=window.broken=1>"
SQUARES_TO_A_PIXEL = 'Number(document.querySelector(".world").style.getPropertyValue("--shrink"))'
FAINT_TEXT = (Path(__file__).parent / "contrast.js").read_text("utf-8")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, site):
    """Opens a page. It must raise no error, and ask nothing of any other server."""
    errors, requests = [], []
    with ExitStack() as closing:

        def opened(path="", size=LAPTOP):
            page = browser.new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
            closing.callback(page.context.close)
            page.on("pageerror", lambda error: errors.append(error.stack))
            page.context.on("request", lambda request: requests.append(request.url))
            page.goto(site.origin + (path if path.startswith("/") else site.gm + path))
            return page

        yield opened
    assert not errors
    assert [url for url in requests if not url.startswith((site.origin, "data:", "blob:"))] == []


def button(page, name):
    return page.get_by_role("button", name=name)


def acted(page, action):
    """Do something that plays a command, and wait for the screen to show it."""
    revision = page.get_attribute(".run", "data-revision")
    action()
    page.wait_for_selector(f'body:not(.working) .run:not([data-revision="{revision}"])')


def press(page, *keys):
    acted(page, lambda: [page.keyboard.press(key) for key in keys])


def commands(site):
    return [entry.command for entry in read_log(site.root / GAME).entries[1:]]


def test_a_quest_from_an_empty_folder_to_its_replay(site, visit):
    gm = visit()
    gm.get_by_role("link", name="Choose my own").click()
    gm.get_by_label("Seed").fill("browser")
    gm.get_by_label("Rooms").fill("8")
    gm.get_by_role("combobox", name="Danger").select_option("0")
    button(gm, "Make the level").click()
    gm.locator('[data-room="2"]').click()
    button(gm, "Rewrite").click()
    gm.get_by_role("textbox", name="Name").fill("The Green Room")
    button(gm, "Save").click()
    expect(gm.locator("#panel h2")).to_have_text("The Green Room")
    button(gm, "Start a game").click()
    gm.get_by_label("Who is playing?").fill("Ann, Bob")
    button(gm, "Go on air").click()
    button(gm, "Players' view").click()
    phone = visit(gm.get_by_label("Link for The party").input_value().removeprefix(site.origin), PHONE)
    button(gm, "Close Esc").click()
    expect(phone.locator(".rooms polygon")).to_have_count(1)

    entered = 1
    while entered < 3 and (ways := gm.locator(".exit.unseen:not(.barred) .way")).count():
        acted(gm, ways.first.click)
        entered += 1
        expect(phone.locator(".caption h2")).to_have_text(gm.inner_text("#room h2"))
        acted(gm, button(gm, re.compile("^Search")).click)
        if button(gm, "Take all").count():
            acted(gm, button(gm, "Take all").click)
    assert entered > 1
    expect(phone.locator(".rooms polygon")).to_have_count(entered)
    expect(phone.locator(".tiles image.loaded").first).to_be_attached()
    expect(phone.locator(".clock b")).to_have_text(gm.inner_text(".clock b"))
    for _ in range(20):
        if not gm.locator(".verdict").count():
            acted(gm, button(gm, re.compile("^(To the port|Try the port|Wait for a seat)")).first.click)
    expect(phone.locator(".verdict h2")).to_have_text(gm.inner_text(".verdict h2"))

    log = site.root / "level-browser" / GAME
    ending = library.replay(log)
    assert ending["over"] and ending["mode"] == "dungeon-quest" and verify(read_log(log)).replayed > 4
    assert all(name in gm.inner_text(".verdict h2") for name in ending["winners"])
    with gm.context.expect_page() as opening:
        gm.get_by_role("link", name="Watch the replay").click()
    replay = opening.value
    replay.wait_for_selector("#story [aria-current]", state="attached")
    replay.keyboard.press("End")
    expect(replay.locator("#story")).to_contain_text("The game is over")


def test_a_fight_and_real_dice_by_keyboard_and_on_the_squares(site, visit):
    site.host(table.start(table.level({2: {"creatures": (replace(table.RAT, lp=90),)}})))
    gm = visit(f"#game={GAME}")
    gm.wait_for_selector(".run")
    press(gm, "2", "Enter")
    press(gm, "f")
    expect(gm.get_by_label("Turn order").get_by_role("listitem")).to_have_count(2)
    expect(gm.locator(".order .up")).to_contain_text("Ann")
    acted(gm, gm.locator(".squares rect").first.click)
    gm.keyboard.press("o")
    button(gm, "Players roll for their PCs").focus()
    press(gm, "Enter")
    press(gm, "e")
    acted(gm, gm.locator('[data-token="rat"]').click)
    expect(gm.locator(".question")).to_contain_text("Ann")
    press(gm, "0", "Enter")
    expect(gm.locator(".question")).to_have_count(0)
    assert read_log(site.root / GAME).entries[-1].answers == ("0",)
    assert [line.split()[0] for line in commands(site)][:6] == [
        "go",
        "fight",
        "move",
        "dice",
        "end",
        "attack",
    ]
    press(gm, "u")
    expect(gm.locator("#toast")).to_have_text("Undone: attack rat")


def test_a_double_click_a_reload_and_a_restart_lose_nothing_and_repeat_nothing(site, visit):
    link = site.host(table.start(None, "Ann", "Bob"))
    gm, players = visit(f"#game={GAME}"), visit(link)
    acted(gm, button(gm, "Search").click)
    gm.mouse.down(click_count=2)  # the second half comes after the screen has caught up
    gm.mouse.up(click_count=2)
    gm.reload()
    expect(gm.locator(".clock b")).to_have_text("7:50:00")
    site.stop()
    for page in (gm, players):
        expect(page.locator(".tally")).to_have_text("No signal")
    site.start()
    expect(gm.locator(".tally")).to_have_text("Live")
    gm.locator(".member", has_text="Bob").click()
    acted(gm, gm.locator('[data-room="2"]').click)
    expect(players.locator(".rooms polygon")).to_have_count(2)
    assert commands(site) == ["search", "as Ann go 2"]


def test_text_stays_text_is_legible_and_fits(site, visit):
    level = table.level({1: {"name": MARKUP, "description": MARKUP, "note": MARKUP}}, title=MARKUP)
    save_level(level, site.root / "level.json", force=False)
    link = site.host(table.start(level, MARKUP, "Bob", rivals=2))
    site.play(f"note {MARKUP}")
    site.post("league/found", title=MARKUP, party=[MARKUP])
    page = visit(size=PHONE)
    places = {
        f"{site.gm}#": ".card h3",
        f"{site.gm}#league": ".titles h2",
        f"{site.gm}#level=level.json": "h1",
    }
    for path, part in (places | {f"{site.gm}#game={GAME}": "blockquote", link: ".caption p"}).items():
        page.goto(site.origin + path)
        expect(page.locator(part).first).to_have_text(MARKUP)
        assert page.locator('img[src="x"]').count() == 0 and page.evaluate("window.broken") is None
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0], path
        assert page.evaluate(FAINT_TEXT) == [], path
    for part in (".clock", ".map", ".caption h2"):
        expect(page.locator(part)).to_be_in_viewport()


def test_a_rooms_number_is_wide_enough_to_hide_the_one_in_its_tile(site, visit):
    save_level(table.level(), site.root / "level.json", force=False)
    page = visit("#level=level.json")
    shown = 0
    for _ in range(10):
        button(page, "Zoom out").click()
        if disc := page.locator(".numbers circle").first.bounding_box():
            assert disc["width"] * page.evaluate(SQUARES_TO_A_PIXEL) > 2.5
            shown += 1
    assert shown
