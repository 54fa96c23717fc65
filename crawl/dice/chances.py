"""An exact chance, in words."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    """Never 0% or 100% for what is merely very unlikely or very likely."""
    text = f"{float(chance):.2%}"
    if chance.denominator == 1:
        return f"{chance * 100}%"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)


def exactly(chance: Fraction) -> str:
    return percent(chance) + (f" ({chance})" if 1 < chance.denominator < 100_000 else "")
