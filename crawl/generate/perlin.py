"""Classic Perlin noise, for Windows, where the `noise` package cannot be built. The values are the same."""

from math import floor

# Ken Perlin's reference permutation.
_SHUFFLE = bytes.fromhex(
    "97a0895b5a0f830dc95f6035c2e907e18c24671e458e086325f0150a17be0694"
    "f778ea4b001ac53e5efcdbcb75230b2039b12158ed953857ae147d88aba844af"
    "4aa547868b301ba64d929ee7536fe57a3cd385e6dc695c29372ef528f4668f36"
    "41193fa101d85049d14c84bbd05912a9c8c4878274bc9f56a4646dc6adba0340"
    "34d9e2fa7c7b05ca2693767eff5255d4cfce3be32f103a11b6bd1c2adfb7aad5"
    "77f898022c9aa346dd99659ba72bac09811627fd13626c6e4f71e0e8b2b97068"
    "daf661e4fb22f2c1eed2900cbfb3a2f1513391ebf90eef6b31c0d61fb5c76a9d"
    "b854ccb07379322d7f0496fe8aeccd5dde72431d1848f38d80c34e42d73d9cb4"
)
_EAST = (1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0, 1, -1, 0, 0)
_SOUTH = (1, 1, -1, -1, 0, 0, 0, 0, 1, -1, 1, -1, 0, 0, -1, 1)


def pnoise2(x: float, y: float) -> float:
    total = 0.0
    for column in (floor(x), floor(x) + 1):
        for row in (floor(y), floor(y) + 1):
            slope = _SHUFFLE[_SHUFFLE[(_SHUFFLE[column % 256] + row) % 256]] % 16
            across, down = x - column, y - row
            total += (across * _EAST[slope] + down * _SOUTH[slope]) * _fade(across) * _fade(down)
    return total


def _fade(distance: float) -> float:
    near = 1 - abs(distance)
    return near * near * near * (near * (near * 6 - 15) + 10)
