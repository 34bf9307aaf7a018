import pickle
from itertools import islice

import pytest

import nocbench
from nocbench.core.errors import InputError
from nocbench.network.vendors.backend import topics_of
from nocbench.tasks.diagnosis.device_commands import commands_for


def prompts(stream, count):
    return [episode.prompt for episode in islice(stream, count)]


def test_a_task_depends_on_its_seed_and_index_alone():
    stream = nocbench.TaskStream("ran", seed=1)
    first = prompts(stream, 6)
    assert len(set(first)) == 6
    assert [stream.start(index).prompt for index in (4, 4, 1)] == [first[4], first[4], first[1]]
    assert prompts(pickle.loads(pickle.dumps(stream)), 6) == first
    assert not set(first) & set(prompts(nocbench.TaskStream("ran", seed=2), 6))
    assert stream.start(10**15).prompt not in first


def test_the_language_is_drawn_or_chosen():
    def languages(**options):
        return {episode.task.lang for episode in islice(nocbench.TaskStream("ran", seed=1, **options), 12)}

    assert (languages(), languages(lang="ar")) == ({"en", "ar"}, {"ar"})


def test_the_splits_share_no_blueprint_with_each_other_or_the_built_in_suite():
    def blueprints(split):
        return {episode.task.group for episode in islice(nocbench.TaskStream("ran", seed=1, split=split), 12)}

    frozen = {task.group for task in nocbench.load_suite("ran").tasks}
    train, test = blueprints("train"), blueprints("test")
    assert not (train & test or train & frozen or test & frozen)
    assert blueprints("test").isdisjoint(frozen)


def test_the_difficulty_reaches_the_generator_and_one_seed_gives_each_split_its_own_network():
    settings = {"design": ["enterprise"], "label": "shutdown", "causes": 1, "reviewed": False}
    train, test = (nocbench.TaskStream("ip", seed=1, split=split, **settings) for split in ("train", "test"))
    assert train.start(0).task.group != test.start(0).task.group
    for episode in islice(train, 2):
        [fault] = episode.task.truth["standard_answer"]["faults"]
        assert (fault["root_cause"], episode.task.group.partition("-")[0]) == ("shutdown", "enterprise")


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("radio", {}, "no generator"),
        ("ran", {"split": "dev"}, "no split"),
        ("ran", {"lang": "fr"}, "Choose from: ar, en"),
        ("ran", {"causes": 2}, "no option 'causes'"),
        ("ip", {"share_networks": True}, "only the tasks of ran-repair"),
        ("ip", {"cause": 2}, "no option 'cause'"),
        ("ip", {"causes": 99}, "Give 1 to"),
    ],
)
def test_a_wrong_setting_is_refused_at_once(name, options, words):
    with pytest.raises(InputError, match=words):
        nocbench.TaskStream(name, seed=1, **options)


def test_neighbouring_ip_tasks_have_networks_of_their_own():
    usual = nocbench.TaskStream("ip", seed=1, design="metro", kind="path")
    assert usual.start(0).task.group != usual.start(1).task.group


@pytest.mark.parametrize("name", ["ip", "repair"])
def test_a_task_that_starts_from_the_generators_networks_prints_what_its_saved_form_does(name, tmp_path):
    suite = nocbench.TaskStream(name, seed=2, design="metro", causes=1).suite(0)
    suite.save(tmp_path / "task.json")
    fresh, stored = (
        each.start(suite.task_ids[0]) for each in (suite, nocbench.load_suite(tmp_path / "task.json"))
    )
    [case, *_] = suite.content.tasks
    faulted = suite.faulted(case)
    converged, guilty = faulted.converged(faulted.everything), case.faults[0].patch[0][0][0]
    for line in commands_for(converged, faulted.flow, guilty, topics_of(converged.network.devices[guilty])):
        asked = {"device": guilty, "command": line}
        assert fresh.call("run_command", **asked) == stored.call("run_command", **asked)
    assert len(fresh.finish("No answer.").transcript.calls) > 20
