import pytest

from nocbench.core.errors import InputError
from nocbench.core.reading import parse_json
from nocbench.core.reading.yaml_files import parse_yaml


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (parse_json, '```json\n{"a": 1}\n```', "lines of ```"),
        (parse_json, '// note\n{"a": 1}', "comment"),
        (parse_json, '{"a": 1,\n}', "comma"),
        (parse_json, '{"a":\xa01}', "no-break"),
        (parse_json, "{\u201ca\u201d: 1}", "curly"),
        (lambda text: parse_json(text, line=1), "[", r"\.json"),
        (parse_yaml, "```yaml\na: 1\n```", "lines of ```"),
        (parse_yaml, "a:\xa01\nb: 2\n", "no-break"),
    ],
)
def test_the_message_names_what_spoilt_the_text(parse, text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)
