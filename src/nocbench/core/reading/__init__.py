"""The one layer through which users' files are read, however they were saved."""

from nocbench.core.reading.json_files import parse_json, read_json, read_json_lines
from nocbench.core.reading.tables import Row, Table, header_key, read_table
from nocbench.core.reading.text import decode_text, read_text, write_atomically
from nocbench.core.reading.values import normalise_id, validate, validation_error
from nocbench.core.reading.yaml_files import YamlDocument, parse_yaml, read_yaml

__all__ = [
    "Row",
    "Table",
    "YamlDocument",
    "decode_text",
    "header_key",
    "normalise_id",
    "parse_json",
    "parse_yaml",
    "read_json",
    "read_json_lines",
    "read_table",
    "read_text",
    "read_yaml",
    "validate",
    "validation_error",
    "write_atomically",
]
