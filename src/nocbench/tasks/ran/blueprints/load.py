"""Blueprints from YAML files."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from nocbench.core.errors import InputError
from nocbench.core.limits import MAX_YAML_BYTES
from nocbench.core.reading import read_text
from nocbench.core.reading.yaml_files import YamlDocument, parse_yaml
from nocbench.tasks.ran.blueprints.schema import Blueprint
from nocbench.tasks.ran.toolbox import RELEASE_TOOLS, TOOLS

# Three of the release's files have `key:{`, which is not YAML.
_CRAMPED = re.compile(r"^([ \t]*\w+:)\{", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class BlueprintFile:
    blueprint: Blueprint
    document: YamlDocument
    """For errors that name a line."""


def read_blueprints(paths: Iterable[Path]) -> list[BlueprintFile]:
    """Files, and the YAML files anywhere under folders, in the order of their ids."""
    found: dict[str, BlueprintFile] = {}
    for file in dict.fromkeys(file for path in paths for file in _files(path)):
        read = read_blueprint(file)
        name = read.blueprint.blueprint_id
        if name.lower() in found:  # they become folder names, and some file systems ignore case
            problem = f"{name} is already the id of {found[name.lower()].document.file}"
            raise read.document.error(["blueprint_id"], problem, cure="Give each blueprint its own id.")
        found[name.lower()] = read
    return [found[name] for name in sorted(found)]


def read_blueprint(file: Path) -> BlueprintFile:
    document = parse_yaml(_CRAMPED.sub(r"\1 {", read_text(file, limit=MAX_YAML_BYTES)), file=file)
    blueprint = document.validate(Blueprint)
    _check_dependencies(blueprint, document)
    known = dict.fromkeys(tool.name for tool in (*TOOLS, *RELEASE_TOOLS))
    for index, tool in enumerate(blueprint.gold_path or ()):
        if tool not in known:
            cure = f"Choose from: {', '.join(known)}."
            raise document.error(["gold_path", index], f"there is no tool {tool!r}", cure=cure)
    for name, weights in blueprint.priors.items():
        if not any(weights.values()):
            raise document.error(["priors", name], "no choice has a weight", cure="Give one above 0.")
    return BlueprintFile(blueprint, document)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(
        file for file in path.rglob("[!.]*") if file.suffix.lower() in (".yaml", ".yml") and file.is_file()
    )
    if not files:
        raise InputError("there is no blueprint in this folder", file=path, cure="Add a .yaml file.")
    return files


def _check_dependencies(blueprint: Blueprint, document: YamlDocument) -> None:
    def field(kpi: str) -> list[str]:
        return ["constraints", kpi, "depends_on" if blueprint.constraints[kpi].corr else "corr_with"]

    for kpi, constraint in blueprint.constraints.items():
        if (first := blueprint.kpi_named(kpi)) not in (kpi, None):
            problem = f"{kpi} and {first} differ only in letter case"
            raise document.error(["constraints", kpi], problem, cure="Keep one of the two.")
        if constraint.parent is not None and blueprint.kpi_named(constraint.parent) is None:
            problem = f"{kpi} depends on {constraint.parent!r}, which has no constraint"
            raise document.error(
                field(kpi), problem, cure=f"Choose from: {', '.join(blueprint.constraints)}."
            )
    try:
        TopologicalSorter({kpi: [parent] for kpi, parent in blueprint.parents().items()}).prepare()
    except CycleError as error:
        circle = error.args[1]
        problem = f"the dependencies are circular: {' -> '.join(reversed(circle))}"
        raise document.error(field(circle[0]), problem, cure="Remove one of them.") from None
