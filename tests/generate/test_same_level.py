import os
import subprocess
import sys

import pytest

from crawl.generate import perlin
from crawl.level.file import decode_level, encode_level
from tests.generate.catalogue import CATALOGUE, catalogue
from tests.generate.levels import made


def test_the_catalogue_is_unchanged():
    accept = "If the change is meant, run: python -m tests.generate.catalogue"
    assert catalogue().splitlines() == CATALOGUE.read_text("utf-8").splitlines(), accept


def test_another_process_makes_the_same_bytes(tmp_path):
    command = [sys.executable, "-m", "crawl.cli", "generate", "0", "--only", "level", "-o", tmp_path]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "4242"})
    assert (tmp_path / "level.json").read_bytes() == encode_level(made(0))


def test_an_accent_is_the_same_seed_however_it_was_typed():
    assert made("caf\u00e9", rooms=6) == made("cafe\u0301", rooms=6)


def test_a_level_read_back_is_written_as_the_same_bytes():
    data = encode_level(made(0))
    assert decode_level(data, "level.json") == made(0)
    assert encode_level(decode_level(data, "level.json")) == data


def test_the_windows_stand_in_equals_the_noise_package_wherever_it_is_sampled():
    noise = pytest.importorskip("noise")
    points = [(x / 4, y / 4) for x in range(1024) for y in (*range(x % 37, 1024, 37), 1023)]
    assert [perlin.pnoise2(*point) for point in points] == [noise.pnoise2(*point) for point in points]
