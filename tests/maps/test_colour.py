"""The colours, as readers with each kind of colour blindness see them."""

import pytest

from renderers.map.inks import DARK, FLOOR, STEPS, VIVID, WHITE, Hue, palette

# From linear red, green and blue: Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def lightness(eyes, hue, step):
    start = 3 * (hue * STEPS + step)
    light = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in palette("colour")[start : start + 3]]
    seen = [min(1, max(0, sum(a * b for a, b in zip(row, light, strict=True)))) for row in EYES[eyes]]
    return 0.2126 * seen[0] + 0.7152 * seen[1] + 0.0722 * seen[2]


def contrast(eyes, hue, tone, ground):
    mark, floor = (round(each * (STEPS - 1) / WHITE) for each in (tone, FLOOR))
    return (lightness(eyes, ground, floor) + 0.05) / (lightness(eyes, hue, mark) + 0.05)


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize(("tone", "least"), [(VIVID, 3), (DARK, 4.5)], ids=["symbols", "lettering"])
def test_every_mark_stands_out_from_every_floor(eyes, tone, least):
    faint = {hue.name for hue in Hue for tech in range(6) if contrast(eyes, hue, tone, tech) < least}
    assert not faint


@pytest.mark.parametrize("eyes", EYES)
def test_a_darker_tone_never_looks_lighter(eyes):
    for hue in Hue:
        ramp = [lightness(eyes, hue, step) for step in range(STEPS)]
        assert ramp == sorted(ramp)
