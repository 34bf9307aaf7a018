"""A task in the making."""

from dataclasses import dataclass, field
from typing import Any

from nocbench.ip.faults.base import Fault
from nocbench.ip.faults.scene import Scene
from nocbench.ip.model.form.shapes import record
from nocbench.ip.model.network import Flow
from nocbench.ip.tasks.patches import Patch, patched
from nocbench.ip.tasks.schema import Case, Injection
from nocbench.ip.tasks.sites import Site
from nocbench.ip.tasks.stage import Stage


@dataclass(slots=True)
class Draft:
    """The stage holds the patches of the causes, then those of the decoys."""

    site: Site
    scene: Scene
    clutter: Patch
    stage: Stage
    causes: list[Fault] = field(default_factory=list)
    decoys: list[Fault] = field(default_factory=list)

    def case(self, **fields: Any) -> Case:
        faults = [
            Injection(
                role="cause" if number < len(self.causes) else "decoy",
                label=str(fault.label),
                variant=fault.variant,
                patch=self.stage.patches[number],
            )
            for number, fault in enumerate((*self.causes, *self.decoys))
        ]
        flow = record(Flow).write(self.scene.flow)
        return Case(
            network=self.site.network.name, flow=flow, clutter=self.clutter, faults=tuple(faults), **fields
        )


def open_draft(site: Site, scene: Scene, clutter: Patch) -> Draft:
    return Draft(site, scene, clutter, Stage(patched(site.network, [clutter]), scene.flow))
