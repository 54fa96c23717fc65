"""Levels that several tests look at, each made once."""

from functools import cache

from crawl.generate.passes import generate_level
from crawl.level.model import Recipe


@cache
def made(seed, **options):
    return generate_level(Recipe(seed=str(seed), **options))


def several(count=24, **options):
    return [made(seed, **options) for seed in range(count)]
