import pytest

from nocbench.core.errors import InputError
from nocbench.core.reading.yaml_files import parse_yaml
from nocbench.tasks.ran.blueprints.load import read_blueprints
from nocbench.tasks.ran.blueprints.schema import Constraint
from tests.support.radio import BLUEPRINT

CIRCLE = "max: -10, depends_on: throughput_p50_mbps, corr: positive"


@pytest.mark.parametrize(
    ("old", "new", "place", "problem"),
    [
        ("min: -18", "min: -8", "line 9, field constraints.rsrq_dB", "min (-8) is above max (-10)"),
        ("max: -10", CIRCLE, "field constraints.", "circular"),
        ("depends_on: sinr_dB", "depends_on: throughput_p50_mbps", "line 11", "circular"),
        ("on: sinr_dB", "on: rain", "line 11, field constraints.throughput_p50_mbps.depends_on", "'rain'"),
        ("RSRQ_dB", "rain", "line 8, field constraints.sinr_dB.corr_with", "'rain'"),
        ("priors:", "gold_path: [oss_query, reboot]\npriors:", "line 4, field gold_path[1]", "no tool"),
        ("RLF_SPIKE", "RAIN", "line 1, field intent", "no intent"),
        ("mode: 200", "mode: 900", "field constraints.users", "mode (900) is above max (320)"),
        (", mode: 200", "", "field constraints.users", "missing"),
        (", corr: positive", "", "field constraints.throughput_p50_mbps", "missing"),
        ("dist: triangular", "dist: normal", "field constraints.users.dist", "triangular"),
        ("min: 100", "min: many", "field constraints.users.min", "number"),
        ("min: 100", "minimum: 100", "field constraints.users.minimum", "no such field"),
        ("  users:", "  SINR_DB: {min: 0, max: 1}\n  users:", "field constraints.SINR_DB", "letter case"),
        ("peak: 0.7, offpeak: 0.3", "peak: 0", "field priors.time_of_day", "weight"),
        ("3h", "soon", "field context.time_window", "1h to 36h"),
        ("RLF_TUNNEL", "../up", "field blueprint_id", "pattern"),
    ],
)
def test_a_bad_blueprint_is_refused_with_its_file_and_field(tmp_path, old, new, place, problem):
    file = tmp_path / "mine.yaml"
    file.write_text(BLUEPRINT.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError) as refusal:
        read_blueprints([tmp_path])
    assert refusal.value.file == str(file)
    assert place in refusal.value.place and problem in str(refusal.value)


def test_two_blueprints_cannot_share_an_id(tmp_path):
    for name in ("a.yaml", "b.yml"):
        (tmp_path / name).write_text(BLUEPRINT, encoding="utf-8")
    with pytest.raises(InputError, match=r"b\.yml.*already the id of .*a\.yaml"):
        read_blueprints([tmp_path])


def test_a_number_may_have_an_exponent():
    assert parse_yaml("{min: 1e-3, max: 2.5e3}").validate(Constraint) == Constraint(min=0.001, max=2500)
