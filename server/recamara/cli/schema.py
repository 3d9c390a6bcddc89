"""`recamara schema`."""

import json

from recamara_protocol.schema import json_schema


def schema() -> None:
    """Print the JSON Schema of the protocol."""
    print(json.dumps(json_schema(), indent=2))
