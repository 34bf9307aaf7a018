"""The one layer through which users' files are read, however they were saved.

YAML is in `yaml_files`, which most commands need not import.
"""

from nocbench.core.reading.json_files import parse_json, read_json, read_json_lines
from nocbench.core.reading.tables import Row, Table, header_key, read_table
from nocbench.core.reading.text import decode_text, read_text, write_atomically
from nocbench.core.reading.values import normalise_id, validate, validation_error

__all__ = [
    "Row",
    "Table",
    "decode_text",
    "header_key",
    "normalise_id",
    "parse_json",
    "read_json",
    "read_json_lines",
    "read_table",
    "read_text",
    "validate",
    "validation_error",
    "write_atomically",
]
