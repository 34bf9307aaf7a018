"""The causes behind each intent, read from causes.yaml."""

from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from nocbench.core.reading.yaml_files import read_yaml


class Cause(BaseModel):
    """causes.yaml explains the fields."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    intent: str
    name: str
    tickets: list[str]
    series: list[str] = []
    ranges: dict[str, tuple[float, float]]
    sets: dict[str, list[float]] = {}
    fixes: list[str] = []
    alarm: str = ""
    team: str = ""
    shows: list[list[str]]
    en: str
    ar: str


@cache
def causes() -> dict[str, dict[str, Cause]]:
    """By intent and name."""
    return {
        intent: {
            name: Cause(intent=intent, name=name, **own.get("all", {}) | fields)
            for name, fields in own.items()
            if name != "all"
        }
        for intent, own in read_yaml(Path(__file__).with_suffix(".yaml")).data.items()
    }
