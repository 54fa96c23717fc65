import json

import pypdfium2
import pytest

from crawl.content.things import Item, Weapon
from crawl.rules.bloodlines import Bloodlines
from crawl.rules.harmonics.book import harmonics_of
from crawl.rules.legality import broken_rules
from crawl.rules.sheet_file import load_sheet, save_sheet
from renderers.sheet_facts import SheetFacts
from renderers.sheet_pdf import sheet_pdf
from tests.rules.people import TABLES, person, run


def test_a_new_sheet_is_legal_and_is_not_overwritten(sheets):
    assert run("character new --seed 1 --name '../Zoë Q' --bloodline asilos").exit_code == 0
    before = (sheets / "zoë-q.toml").read_bytes()
    assert "is legal" in run("character check zoë-q.toml").output
    assert "--force" in run("character new --seed 2 -o zoë-q.toml").stderr
    assert (sheets / "zoë-q.toml").read_bytes() == before


def test_check_lists_every_fault_in_every_file(sheets):
    save_sheet(person(strength=7, sect="sages", skills={"technology": 6}), sheets / "bad.toml", force=False)
    result = run("character check bad.toml missing.toml ada.toml")
    assert result.exit_code == 1
    assert all(words in result.output for words in ("breaks 4 rules", "Cannot read", "ada.toml is legal"))


def test_taking_every_suggestion_makes_a_legal_sheet(sheets):
    assert run("character new --ask --seed 1 -o new.toml", "\n" * 30).exit_code == 0
    assert not broken_rules(TABLES, load_sheet(sheets / "new.toml", TABLES))


def test_a_wrong_answer_is_asked_again_and_no_answer_is_lost(sheets):
    answers = [
        *("Cy", "wizard", "amateur", "needle", "", "", ""),
        *("6 6 6 6", "3 3", "4, 2, 3, 3"),
        *("Fast Talk expert, Driving", "Spike", "sages", "none"),
        *("9 9 9 9 3 9", "9 9 9 9 7 9"),
        *("arms 5", "arms 3, battle scream: 1", "unarmed 7, First Aid 2", "great axe, lantern", "cy.toml"),
    ]
    result = run("character new --ask -o ada.toml", "\n".join(answers) + "\n")
    assert all(words in result.output for words in ("has only 12", "falls to 0", "above 4", "already exists"))
    sheet = load_sheet(sheets / "cy.toml", TABLES)
    assert sheet.player.skills == {"Fast Talk": "expert", "Driving": "trained"}
    assert sheet.avatar.harmonics == {"arms-like-swords": 3, "battle-scream": 1}
    assert (sheet.player.strength, sheet.avatar.sect, len(sheet.avatar.gear)) == (4, "", 2)


def test_show_gives_all_three_shapes(sheets):
    shown = json.loads(run("character show ada.toml --json").stdout)
    assert [(each["name"], each["lp"], each["ef"]) for each in shown["shapes"].values()] == [
        ("Man Shape", 28, 2),
        ("Telane", 24, 3),
        ("Abaddon", 20, 4),
    ]
    assert ["Life", "Points", "28", "24", "20"] in map(
        str.split, run("character show ada.toml").output.splitlines()
    )


def test_a_name_is_never_markup(sheets):
    save_sheet(person(name="[red]A[/x] :cat: <b>&\x1b", story="[/]"), sheets / "odd.toml", force=False)
    shown = run("character show odd.toml").output
    assert "[red]A[/x] :cat: <b>&" in shown
    assert "\x1b" not in shown


def test_the_pdf_cannot_overwrite_a_sheet(sheets):
    assert "does not end in .pdf" in run("character show ada.toml --pdf ada.toml").stderr
    assert run("character show ada.toml --pdf ada.pdf --paper a4").exit_code == 0
    assert round(pypdfium2.PdfDocument(sheets / "ada.pdf")[0].get_width()) == 595


@pytest.mark.parametrize("bloodline", TABLES.rules(Bloodlines).bloodline)
def test_the_fullest_sheet_fits_one_page(bloodline):
    sheet = person(
        bloodline,
        veteran=True,
        name="Zoë <b>& " + "Long " * 100,
        story="<i>Once</b> upon a time. " * 400,
        harmonics=dict.fromkeys(harmonics_of(TABLES, bloodline), 5),
        gear=[Item(n, f"blade {n}", "weapon", weapon=Weapon(f"{n}d6")) for n in range(1, 20)],
        vitality=30,
    )
    facts = SheetFacts(TABLES, sheet)
    (page,) = pypdfium2.PdfDocument(sheet_pdf(facts, "letter"))
    text = " ".join(page.get_textpage().get_text_bounded(30, 25, 582, 762).split())
    assert "Zoë <b>& Long" in text
    assert "<i>Once</b>" in text
    assert all(each.text in text for harmonic in facts.harmonics for each in harmonic.paragraphs)
