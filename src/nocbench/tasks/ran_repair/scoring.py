"""Scores an episode from its answer and from what the judge measured."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nocbench.core.kind import Score
from nocbench.core.task import Json, Task
from nocbench.core.transcript import Status, Transcript
from nocbench.radio.parameters import PARAMETERS
from nocbench.tasks.answers.elements import last_elements, without_reasoning
from nocbench.tasks.answers.lines import plain_lines
from nocbench.tasks.ran_repair.levels import LEVELS

ENOUGH, DIP = 0.9, 50

# label: its meaning in English and in Arabic
LABELS = {
    "antenna_tilt": (
        "the antenna is off its planned mechanical tilt",
        "الهوائي منحرف عن ميله الميكانيكي المخطط",
    ),
    "antenna_azimuth": ("the antenna is off its planned azimuth", "الهوائي منحرف عن اتجاهه الأفقي المخطط"),
    "tilt_motor": (
        "the antenna is stuck at another electrical tilt than the one set; this always raises a RET alarm",
        "الهوائي عالق عند ميل كهربائي غير الميل المضبوط؛ ويصدر عن ذلك دائماً إنذار RET",
    ),
    "crossed_feeders": ("two sectors have some feeders swapped", "بعض كابلات التغذية متبادلة بين قطاعين"),
    "feeder_loss": ("a feeder weakens the signal", "كابل تغذية يُضعف الإشارة"),
    "intermodulation": ("passive intermodulation", "تضمين بيني سلبي (PIM)"),
    "radio_unit": (
        "the radio unit is dead, or has lost branches",
        "الوحدة الراديوية معطلة أو فقدت بعض فروعها",
    ),
    "sleeping_cell": ("the cell's software hangs", "برمجيات الخلية متوقفة عن الاستجابة"),
    "site_power": ("the site has no power", "انقطعت الطاقة عن الموقع"),
    "site_timing": ("the site's TDD frame has drifted", "انزاح توقيت إطار TDD في الموقع"),
    "backhaul_link": ("the site's link has lost capacity", "فقدت وصلة النقل الخلفي للموقع جزءاً من سعتها"),
    "interferer": (
        "an outside transmitter; name a site next to it",
        "جهاز إرسال خارجي؛ اذكر موقعاً مجاوراً له",
    ),
    "crowd": (
        "a crowd arrived after day 1 and has stayed; name a cell whose users it multiplied. A cell that "
        "was always busy is not a cause",
        "وصل حشد بعد اليوم 1 وبقي؛ اذكر خلية تضاعف مستخدموها بسببه. "
        "أما الخلية المزدحمة منذ البداية فليست سبباً",
    ),
    "upgrade": (
        "a software upgrade left wrong settings on the site. Naming any of those settings is right too",
        "تركت ترقية برمجية إعدادات خاطئة في الموقع. ويصح أيضاً ذكر أي من تلك الإعدادات",
    ),
}
METRICS = "resolved", "recovery", "harm", "causes_found", "causes_right", "changes", "crew_visits"
FAILURES = {
    "harm": "Users ended worse off, or a round lost utility",
    "little_recovered": "Less than 0.9 of the oracle's gain",
    "wrong_causes": "Recovered, but a cause is missing or wrong",
}
_SAME = {"add_neighbour": "neighbours", "neighbors": "neighbours", "neighbour": "neighbours"}
_WORD = re.compile(r"\w+(?:[-./]\w+)*")
_NUMBER_FIRST = re.compile(r"^[-* `]{0,8}(\d+)[*`]{0,3}:", re.MULTILINE)
_NOTHING = re.compile(r"none|no (causes?|faults?)|لا (شيء|يوجد)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Naming:
    lines: Sequence[str]
    right: Sequence[bool]
    """For each line."""
    found: Sequence[bool]
    """For each cause."""
    given: bool


def name_causes(causes: Sequence[Json], places: Sequence[str], answer: str) -> Naming:
    element = last_elements(without_reasoning(answer), ["causes"]).get("causes")
    text = _NUMBER_FIRST.sub(r"cell \1 ", element.text if element else "")  # not a list's number
    lines = [line for line in plain_lines(text) if not _NOTHING.fullmatch(line)]
    accepted = [{(place.casefold(), label) for place, label in cause["names"]} for cause in causes]
    claims = [_claim(line, {place.casefold() for place in places}) for line in lines]
    right = [any(claim in names for names in accepted) for claim in claims]
    return Naming(lines, right, [not names.isdisjoint(claims) for names in accepted], element is not None)


def _claim(line: str, places: set[str]) -> tuple[str, str]:
    """The first place and the first label of a line, so that a remark may follow them."""
    words = _WORD.findall(line.casefold())
    place = next((part for word in words for part in (word, *word.split("/")) if part in places), "")
    text = "_".join(word for word in words if word != place).replace("-", "_")
    known = (*LABELS, *PARAMETERS, "neighbours", *_SAME)
    found = [(at, label) for label in known if (at := f"_{text}_".find(f"_{label}_")) >= 0]
    label = min(found)[1] if found else ""
    return place, _SAME.get(label, label)


def naming_in(task: Task, transcript: Transcript) -> Naming:
    truth = task.truth or {}
    return name_causes(truth["causes"], truth["places"], transcript.answer)


def score_episode(task: Task, transcript: Transcript) -> Score:
    truth, state, naming = task.truth or {}, transcript.measured, naming_in(task, transcript)
    causes_found = sum(naming.found) / len(naming.found) if naming.found else None
    causes_right = sum(naming.right) / len(naming.right) if naming.right else None
    if not state:  # an answer that was made elsewhere changed no network
        return Score({"causes_found": causes_found, "causes_right": causes_right})
    gain = state["gains"][-1] if state["gains"] else 0
    recovery = min(max(gain / truth["gain"], 0.0), 1.0) if truth["causes"] else None
    harm = (
        state["worse_off"] > LEVELS[task.metadata["level"]].worse_off or min(state["gains"], default=0) < -DIP
    )
    named = naming.given and all(naming.found) and all(naming.right)
    recovered = recovery is None or recovery >= ENOUGH
    failure = "harm" if harm else "little_recovered" if not recovered else None if named else "wrong_causes"
    answered = transcript.status is Status.ANSWERED
    metrics = {
        "resolved": float(answered and failure is None),
        "recovery": recovery,
        "harm": float(harm),
        "causes_found": causes_found,
        "causes_right": causes_right,
        "changes": state["changes"],
        "crew_visits": state["crew_visits"],
    }
    return Score(metrics, failure if answered else None)
