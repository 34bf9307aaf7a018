import json
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from nocbench.ip.answers.labels import Label
from nocbench.ip.forwarding.live import Live
from nocbench.ip.tasks.clutter import draw_clutter
from nocbench.ip.tasks.patches import overlap, patch_between, patched
from nocbench.ip.tasks.sites import designed_site

SITES = st.sampled_from(["enterprise", "fabric", "metro"]).map(lambda design: designed_site(design, 0, 1))


@given(SITES, st.sampled_from(list(Label)), st.integers(0, 999))
def test_a_patch_does_what_its_fault_does_also_after_json(site, label, seed):
    rng = random.Random(seed)
    faults = site.candidates(label, rng.choice(site.scenes)) or site.candidates(
        Label.SHUTDOWN, site.scenes[0]
    )
    broken = rng.choice(faults).apply(site.network)
    patch = json.loads(json.dumps(patch_between(site.network, broken)))
    assert patched(site.network, [patch]) == broken


@settings(max_examples=12)
@given(SITES, st.integers(0, 999))
def test_clutter_changes_no_flow(site, seed):
    rng = random.Random(seed)
    clutter = draw_clutter(rng, rng.choice(site.scenes))
    live = Live(patched(site.network, [clutter]))
    assert len(clutter) > 5
    assert [live.trace(flow).ok for flow in live.network.flows] == [not f.denied for f in live.network.flows]


def test_patches_overlap_where_one_path_holds_the_other():
    port, its_mtu = ("SW", "interfaces", "GE1"), ("SW", "interfaces", "GE1", "mtu")
    assert overlap(((port, {}),), ((its_mtu, 1400),))
    assert overlap(((its_mtu,),), ((port, {}),))
    assert not overlap((((*port, "shutdown"), True),), ((its_mtu, 1400),))
