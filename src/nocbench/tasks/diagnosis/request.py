"""What a user asks of the generator, checked before any work is done."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TypeVar

from nocbench.core.errors import InputError
from nocbench.core.limits import MAX_DESIGN_SIZE
from nocbench.network.commands.syntax import GRAMMARS
from nocbench.network.designs import DESIGNS
from nocbench.network.model.network import Network
from nocbench.network.model.network_file import load_network
from nocbench.tasks.answers.labels import FaultLabel, find_label
from nocbench.tasks.answers.lines import name_key
from nocbench.tasks.diagnosis.variants import IP_VARIANTS
from nocbench.tasks.faults.base import JointFault, Variant
from nocbench.tasks.faults.catalogue import all_variants, by_label

MAX_CAUSES = 4
T = TypeVar("T")
Several = str | Iterable[str] | None


@dataclass(frozen=True, slots=True)
class Request:
    seed: int
    split: str
    kinds: tuple[str, ...] = ("rca", "path")
    designs: tuple[str, ...] = tuple(DESIGNS)
    wanted: tuple[Variant, ...] = ()
    """Each task has one of these as a cause. Empty for any."""
    vendor: str = ""
    size: int = 1
    causes: int | None = None
    observability: str = ""
    healthy: float = 0.0
    decoys: bool = True
    network: Network | None = None
    reviewed: bool = False
    """Keep only the tasks that the reference agent solves."""
    usual: tuple[Variant, ...] = IP_VARIANTS

    @property
    def variants(self) -> tuple[Variant, ...]:
        """All that the suite may hold, as causes or as decoys."""
        return tuple(dict.fromkeys((*self.usual, *self.wanted)))

    def describe(self) -> dict[str, object]:
        given = {name: getattr(self, name) for name in self.__slots__ if name not in ("network", "usual")}
        for name in ("wanted", "variants"):
            given[name] = [variant.full_name() for variant in getattr(self, name)]
        return {**given, "network": self.network.name} if self.network else given


def make_request(
    *,
    seed: int,
    split: str = "test",
    kind: str | None = None,
    design: Several = None,
    label: Several = None,
    variant: Several = None,
    vendor: str | None = None,
    size: int = 1,
    causes: int | None = None,
    observability: str | None = None,
    healthy: float = 0.0,
    decoys: bool = True,
    network: Network | str | PathLike[str] | None = None,
    reviewed: bool = False,
) -> Request:
    wanted = _wanted(several(label), several(variant))
    designs = tuple(choice("design", each, DESIGNS) for each in several(design))
    tier = choice("observability", observability, ("O1", "O2")) if observability else ""
    _check_range("size", size, 1, MAX_DESIGN_SIZE)
    _check_range("number of causes", 1 if causes is None else causes, 1, MAX_CAUSES)
    _check_range("share of healthy networks", healthy, 0, 1)
    about_causes = bool(wanted or causes or tier or healthy)
    kinds = (
        (choice("kind", kind, ("rca", "path")),) if kind else ("rca",) if about_causes else ("rca", "path")
    )
    if kinds == ("path",) and about_causes:
        raise InputError(
            "a path task has no root cause", cure="Leave out the kind, or the options for causes."
        )
    if tier == "O2":
        _check_can_be_hidden(wanted)
    if causes == 1 and wanted and all(issubclass(each, JointFault) for each in wanted):
        raise InputError(
            f"{wanted[0].full_name()} is never one cause alone", cure="Ask for 2 causes or more."
        )
    if network is not None and (designs or size != 1):
        raise InputError("a network of your own has no design or size", cure="Leave those out.")
    return Request(
        seed,
        split,
        kinds,
        designs or tuple(DESIGNS),
        wanted,
        choice("vendor", vendor, GRAMMARS) if vendor else "",
        size,
        causes,
        tier,
        healthy,
        decoys,
        network if network is None or isinstance(network, Network) else load_network(Path(network)),
        reviewed,
    )


def several(value: Several) -> list[str]:
    return [value] if isinstance(value, str) else list(value or ())


def choice(what: str, given: str, choices: Collection[str]) -> str:
    for each in choices:
        if each.lower() == str(given).strip().lower():
            return each
    raise InputError(f"there is no {what} {given!r}", cure=f"Choose from: {', '.join(choices)}.")


def _wanted(labels: list[str], names: list[str]) -> tuple[Variant, ...]:
    """A label alone stands for its variants in `ip`, or for all of them if `ip` has none."""
    chosen = [_label(given) for given in labels]
    if names:
        among = [variant for variant in all_variants() if variant.label in chosen or not chosen]
        return tuple(dict.fromkeys(_variant(given, among) for given in names))
    usual = (by_label(IP_VARIANTS).get(each) or by_label(all_variants())[each] for each in chosen)
    return tuple(dict.fromkeys(variant for group in usual for variant in group))


def _label(given: str) -> FaultLabel:
    """A label, an alias, or words that only one label has."""
    if known := find_label(given):
        return known
    labels = {variant.label: str(variant.label) for variant in all_variants()}
    return only("label", given, [each for each in labels if name_key(each) == name_key(given)], labels)


def _variant(given: str, among: Sequence[Variant]) -> Variant:
    """A variant, `label: variant`, or words that only one of those has."""
    exact = [
        each for each in among if name_key(given) in (name_key(each.variant), name_key(each.full_name()))
    ]
    return only("variant", given, exact, {each: each.full_name() for each in among})


def only(what: str, given: str, exact: list[T], names: Mapping[T, str]) -> T:
    near = list(dict.fromkeys(exact)) or [
        each for each in names if given.strip().lower() in names[each].lower()
    ]
    if len(near) == 1:
        return near[0]
    if not near:
        raise InputError(f"there is no {what} {given!r}", cure="List them with: nocbench faults")
    choices = "; ".join(names[each] for each in near)
    raise InputError(f"{given!r} fits several {what}s", cure=f"Choose from: {choices}.")


def _check_can_be_hidden(wanted: tuple[Variant, ...]) -> None:
    for label, group in by_label(wanted).items():
        if not any(variant.can_be_hidden() for variant in group):
            others = by_label(variant for variant in all_variants() if variant.can_be_hidden())
            raise InputError(
                f"{group[0].full_name() if label in others else label} cannot be inferred once its "
                "commands are denied",
                cure=f"For O2, choose from: {'; '.join(others)}.",
            )


def _check_range(what: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise InputError(f"the {what} is {value}", cure=f"Give {least} to {most}.")
