"""A kind of task small enough to score by eye: the answer must equal the truth's word."""

from nocbench.core.kind import Kind, Review, Score
from nocbench.core.suite import Suite
from nocbench.core.task import Task
from nocbench.core.tools import Reply, Tool
from nocbench.suites.kinds import KINDS

ECHO = Tool("echo", "Repeats.", {"type": "object", "properties": {"text": {}}, "required": ["text"]})


class ToyKind(Kind):
    name, headline, metrics, scorer_version = "toy", "right", ("right", "never", "longest"), 1

    def template(self, task):
        return "Task {task_id}: {question}"

    def score(self, task, transcript, options):
        right = transcript.answer == task.truth["word"]
        details = {"length": len(transcript.answer)}
        return Score({"right": float(right), "never": None}, None if right else "F1", details)

    def group_metrics(self, scores):
        return {"longest": max(score.details["length"] for _, score in scores)}

    def agents(self):
        return {}

    def describe(self, task):
        return {"id": task.id}

    def review(self, task, transcript):
        return Review([task.truth["word"]], [transcript.answer])

    def facets(self, task):
        return {"category": tuple(task.category.split())}


KIND = ToyKind()


class ToyWorld:
    tools = (ECHO,)

    def call(self, tool, arguments):
        if arguments["text"] == "break":
            raise RuntimeError("the world is broken")
        return Reply(str(arguments["text"]), unsafe=arguments["text"] == "reboot")

    def measure(self):
        return {"measured": True}


class ToySuite(Suite):
    def __init__(self, tasks):
        super().__init__("toy", tasks, digest="toy")

    def kind_of(self, task):
        return KIND

    def open(self, task):
        return ToyWorld()


def toy_task(task_id, **fields):
    return Task(
        **{"id": str(task_id), "kind": "toy", "ticket": "Say yes.", "truth": {"word": "yes"}, **fields}
    )


def register(monkeypatch):
    monkeypatch.setitem(KINDS, "toy", f"{__name__}:KIND")
