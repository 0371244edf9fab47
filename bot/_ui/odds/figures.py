"""Shares of a bet, as people read them."""

# Below this a figure is nothing but the rounding of floats.
_NOTHING = 1e-10


def hundredths(share: float, places: int = 2) -> str:
    """A share as a percentage, or as chips in 100, with more places where it would otherwise read as 0."""
    value = 100 * share
    if abs(value) < _NOTHING:
        return "0"
    while not round(value, places) and places < 6:
        places += 1
    return f"{value:,.{places}f}".replace("-", "−")


def signed_hundredths(share: float, places: int = 2) -> str:
    return "+" * (100 * share >= _NOTHING) + hundredths(share, places)


def percent(share: float, places: int = 2) -> str:
    return f"{hundredths(share, places)}%"
