from functools import cache

from jsonschema import Draft202012Validator

from recamara_protocol.schema import json_schema


@cache
def validator(name):
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": json_schema()["$defs"]})


def validate(frame, name):
    validator(name).validate(frame)
