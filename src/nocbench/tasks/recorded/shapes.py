"""The shapes of a recorded suite's JSON files. Keys that are not named here are kept or passed over."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, RootModel, ValidationError

from nocbench.core.errors import InputError
from nocbench.core.reading import validation_error
from nocbench.network.commands.topics import Topic

FORMAT_VERSION = 1

Model = TypeVar("Model", bound=BaseModel)


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty")
    return text.strip()


def _field(text: str) -> str:
    if ";" in text:
        raise ValueError("it holds a ';', which parts the fields of an answer")
    return text


Text = Annotated[str, AfterValidator(_filled)]
AnswerField = Annotated[Text, AfterValidator(_field)]
Lowered = BeforeValidator(lambda text: text.strip().lower() if isinstance(text, str) else text)
Count = Annotated[int, Field(ge=0)] | None


class Shape(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, defer_build=True)


class Triple(Shape):
    fault_node: AnswerField
    fault_object: AnswerField
    root_cause: AnswerField


class Fault(Triple):
    alternatives: list[Triple] | None = None


class StandardAnswer(Shape):
    faults: list[Fault] | None = None
    paths: list[Text] | None = None


class Way(Shape):
    command: Text
    device: Text | None = None
    deciding_lines: list[str] | None = None
    absent_lines: list[str] | None = None


class Step(Way):
    device: Text
    equivalents: list[Text | Way] | None = None


class GoldenPath(Shape):
    steps: list[Step]


class DataLabels(Shape):
    root_cause_count: Count = None
    restored_path_count: Count = None
    rca_categories: list[Text] | None = None


class Observability(Shape):
    tier: Text | None = None


class Heterogeneity(Shape):
    level: Text | None = None


class Complexity(Shape):
    mechanism_count: Count = None


class Chain(Shape):
    total_propagation_step_count: Count = None


class TaskRecord(Shape):
    id: Any
    question: Text
    task_type: Annotated[Literal["rca", "path"], Lowered] | None = None
    standard_answer: StandardAnswer | None = None
    golden_solution_path: GoldenPath | None = None
    data_labels: DataLabels | None = None
    evidence_observability: Observability | None = None
    network_heterogeneity: Heterogeneity | None = None
    protocol_complexity: Complexity | None = None
    fault_propagation_chain: Chain | None = None
    scenario_id: Text | None = None
    design: str | None = None
    group: str | None = None
    twin_of: str | None = None


class Device(Shape):
    vendor: Annotated[Literal["huawei", "cisco", "h3c", "linux"], Lowered] | None = None
    role: str | None = None
    site: str | None = None
    cluster: str | None = None


class Devices(RootModel[dict[Text, Device]]):
    pass


class Withheld(Shape):
    no_permission: dict[Text, list[Text]] = {}
    no_permission_topics: dict[Topic, list[Text]] = {}


class Limits(RootModel[dict[str, Withheld]]):
    pass


def check(model: type[Model], data: object, file: Path, place: str = "") -> Model:
    """Validate. Where a key is missing, the message shows the keys that were found instead."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = validation_error(error, file=file, place=place)
        first, *_ = errors = error.errors()
        if first["type"] != "missing":
            raise problem from None
        missing = [each["loc"][-1] for each in errors if each["loc"][:-1] == first["loc"][:-1]]
        raise InputError(
            f"{problem.problem.rstrip('.')} (found the keys: {keys_of(first['input'])})",
            file=file,
            place=problem.place,
            cure=f"Expected there: {', '.join(map(str, missing))}. The format is in docs/captures.md.",
        ) from None


def check_version(data: object, file: Path, place: str = "") -> None:
    version = data.get("format_version", FORMAT_VERSION) if isinstance(data, dict) else FORMAT_VERSION
    if version != FORMAT_VERSION:
        problem = f"the format version is {str(version)[:20]}, and this nocbench reads {FORMAT_VERSION}"
        raise InputError(problem, file=file, place=place, cure="Upgrade nocbench.")


def keys_of(mapping: dict[str, Any]) -> str:
    return ", ".join(str(key)[:40] for key in list(mapping)[:20]) or "none"
