from nocbench.ip.answers.labels import Label
from nocbench.ip.faults.catalogue import FAULTS
from nocbench.ip.faults.scene import Scene
from nocbench.ip.forwarding.live import Live
from nocbench.ip.tasks.causes import masks_inference
from tests.support.sketch import Sketch


def test_only_a_fault_on_the_same_link_masks_a_hidden_one():
    sketch = Sketch("a b c", "cisco-asr")
    for pair in ("ab", "bc"):
        sketch.ospf(sketch.link(*pair))
    sketch.ospf(sketch.host("pc", "a")[:1])
    sketch.ospf(sketch.host("srv", "c")[:1])
    scene = Scene(Live(sketch.network), sketch.flow("pc", "srv"))

    def at(label, near, far):
        end = near, sketch.port(near, far).name
        return next(fault for fault in FAULTS[label].candidates(scene) if fault.end == end)

    hidden = at(Label.OSPF, "a", "b")
    assert masks_inference(scene, hidden, at(Label.SHUTDOWN, "b", "a"))
    assert not masks_inference(scene, hidden, at(Label.SHUTDOWN, "b", "c"))
