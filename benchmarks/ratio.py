"""What a benchmark reports."""

from dataclasses import dataclass


class UnavailableError(Exception):
    """The benchmark cannot run on this machine. The message says what to install."""


@dataclass(frozen=True, slots=True)
class Ratio:
    """`first / second`, which must be `at_least` or `at_most` some bound."""

    name: str
    """Names both sides in their order, such as "CPU for a model turn: Inspect AI / nocbench"."""
    first: float
    second: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    def __post_init__(self) -> None:
        if (self.at_least is None) == (self.at_most is None):
            raise ValueError("give either at_least or at_most")

    @property
    def value(self) -> float:
        return self.first / self.second

    @property
    def holds(self) -> bool:
        if self.at_least is not None:
            return self.value >= self.at_least
        return self.at_most is not None and self.value <= self.at_most

    @property
    def target(self) -> str:
        return f"≥ {figure(self.at_least)}" if self.at_least is not None else f"≤ {figure(self.at_most or 0)}"


def figure(number: float) -> str:
    """Three significant digits, and no exponent."""
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"
