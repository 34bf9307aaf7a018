"""Every later version must read these files. When a test here fails, mend the code and not the fixture."""

import json

import pytest

import nocbench
from nocbench.cli import main
from nocbench.core.tools import CallOutcome
from nocbench.runs.settings import SuiteRecord
from tests.compatibility.stored import FORMAT_1, RUNS, SUITES, contents, copy_of_run, traced
from tests.support.small_suite import nocbench_json, refusal


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def suite_named(name):
    return nocbench.load_suite(FORMAT_1 / "suites" / SUITES[name])


def assert_keeps(now, then, place=""):
    """Keys may be added; none may go or change."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), place
        for key in then:
            assert_keeps(now[key], then[key], f"{place}/{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_keeps(*pair, f"{place}/{number}")
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), place


@pytest.fixture(scope="module")
def expected():
    return read(FORMAT_1 / "expected.json")


@pytest.mark.parametrize("name", SUITES)
def test_a_suite_opens_whole(name, expected):
    assert contents(suite_named(name)) == expected["suites"][name]


def test_the_suites_hold_every_kind(expected):
    kinds = {task["kind"] for tasks in expected["suites"].values() for task in tasks.values()}
    assert kinds == {"rca", "path", "ran", "repair"}


@pytest.mark.parametrize("name", ["ip", "ran", "ran-release", "repair"])
def test_a_simulated_suite_passes_its_audit(name):
    assert main(["audit", str(FORMAT_1 / "suites" / SUITES[name])]) == 0


def test_a_recorded_suite_replays_its_captures_and_its_denials():
    suite, outcomes = suite_named("recorded"), set()
    for task in suite.tasks:
        episode = suite.start(task.id)
        captures = FORMAT_1 / "suites" / "recorded" / "devices_outputs" / task.id
        for step in task.truth["golden_solution_path"]["steps"]:
            files = (captures / step["device"]).glob("*.txt")
            output = episode.call("run_command", device=step["device"], command=step["command"])
            assert output.strip() in [file.read_text(encoding="utf-8").strip() for file in files]
        for device, vendor in episode.console.vendors().items():
            command = "show running-config" if vendor == "cisco" else "display current-configuration"
            outcomes.add(episode.invoke("run_command", {"device": device, "command": command}).outcome)
    assert CallOutcome.DENIED in outcomes


@pytest.mark.parametrize("name", RUNS)
def test_a_run_opens_whole(name):
    folder = FORMAT_1 / "runs" / name
    run = nocbench.load_run(folder)
    stored = {(each["task"], each["lang"]): each for each in map(read, (folder / "episodes").iterdir())}
    assert contents(run) == contents(suite_named(RUNS[name][0]))
    assert len(stored) == len(run.tasks)
    for task, transcript in run.episodes():
        then = stored.pop(task.key)
        tools = read(next((folder / "tools").glob(f"{then['tools']}*")))
        assert_keeps(json.loads(json.dumps(transcript.to_json())), then | {"tools": tools})
    assert not stored


@pytest.mark.parametrize("name", RUNS)
def test_a_run_scores_the_same_while_its_scorers_keep_their_versions(name, tmp_path, capsys):
    folder = copy_of_run(name, tmp_path)
    then, scorers = read(folder / "results.json"), read(folder / "run.json")["scorers"]
    assert main(["score", str(folder), "--json"]) == 0
    printed = capsys.readouterr()
    if scorers == {kind.name: kind.scorer_version for kind in suite_named(RUNS[name][0]).kinds}:
        assert_keeps(
            json.loads(printed.out), then, "a score differs: undo that, or raise scorer_version. At "
        )
    else:
        assert "scored with version" in printed.err


@pytest.mark.parametrize("name", [name for name in RUNS if name != "model"])  # whose server is gone
def test_a_run_resumes_unless_the_agent_would_now_see_something_else(name, tmp_path, capsys):
    folder, (suite, agent) = copy_of_run(name, tmp_path), RUNS[name]
    then, now = nocbench.load_run(folder).settings.suite, SuiteRecord.of(suite_named(suite))
    command = ["run", FORMAT_1 / "suites" / SUITES[suite], "--agent", agent, "--out", folder]
    if (then.simulator_version, then.default_prompts) != (now.simulator_version, now.default_prompts):
        assert "other settings" in refusal(capsys, *command)
        return
    lost, *others = sorted((folder / "episodes").iterdir())
    kept = [file.read_bytes() for file in others]
    lost.unlink()
    status, printed = nocbench_json(capsys, *command)
    assert status == 0 and len(printed["episodes"]) == len(others) + 1
    assert lost.exists() and [file.read_bytes() for file in others] == kept


def test_the_runs_are_reported_compared_and_exported(tmp_path):
    runs = {name: str(copy_of_run(name, tmp_path)) for name in RUNS}
    assert main(["report", *runs.values(), "--no-baselines", "--out", str(tmp_path / "site")]) == 0
    page = (tmp_path / "site" / "index.html").read_text(encoding="utf-8")
    assert all(agent in page for _, agent in RUNS.values())
    assert main(["compare", runs["ip"], runs["ip-wrong"]]) == 0
    for form in ("atif", "chat", "csv", "submission"):
        assert main(["export", runs["model"], "--format", form, "--out", str(tmp_path / form)]) == 0
    assert "First the devices." in (tmp_path / "chat").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", RUNS)
def test_a_run_keeps_the_prompt_that_its_agent_got(name):
    """The run's own digest of its prompts decides. A kind keeps a changed one in `earlier_templates`."""
    assert nocbench.load_run(FORMAT_1 / "runs" / name).select(limit=1).knows_prompts


def test_a_repair_run_is_exported_without_the_rule_that_came_later(tmp_path, capsys):
    out = tmp_path / "chat.jsonl"
    assert main(["export", str(copy_of_run("repair", tmp_path)), "--format", "chat", "--out", str(out)]) == 0
    prompt = json.loads(out.read_text(encoding="utf-8").splitlines()[0])["messages"][0]["content"]
    assert "does real harm.\n4. After your last change" in prompt
    assert "Warning" not in capsys.readouterr().err


@pytest.mark.parametrize("design", ["enterprise", "fabric", "metro"])
def test_a_network_opens_whole_and_forwards_the_same(design, expected):
    simulator = nocbench.Simulator.load(FORMAT_1 / "networks" / f"{design}.yaml")
    assert {"devices": simulator.devices, "flows": traced(simulator)} == expected["networks"][design]


def test_a_blueprint_gives_tasks_that_keep_its_constraints_and_can_be_solved(tmp_path):
    suite = nocbench.generate("ran", seed=1, count=3, blueprints=[FORMAT_1 / "blueprint.yaml"])
    for sample in suite.samples.values():
        assert (sample["blueprint_id"], sample["cause"]) == ("RLF_ROAD_TUNNEL", "short_timer")
        assert 4 <= sample["kpis"]["sinr_db"] <= 14 and 60 <= sample["kpis"]["users"] <= 200
    run = nocbench.run(suite, "reference", out=tmp_path / "run", progress=False)
    assert [result.metrics["resolved"] for result in run.results()] == [1] * 6
