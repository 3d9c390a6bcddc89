"""What an outside program can depend on, as plain data, and what a later version has taken from it.

`fixtures/` holds these descriptions of commit 1a04793. They are never made again.
"""

import ast
import inspect
from importlib import import_module
from typing import Literal, get_args, get_origin

# Python


def python_names(modules):
    """Each public name of the modules, and of their classes, with its parameters or its values."""
    found = {}
    for module in map(import_module, modules):
        for name in getattr(module, "__all__", None) or _defined_in(module):
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            found[path] = _describe(value)
            if inspect.isclass(value):
                found |= {f"{path}.{member}": _describe(getattr(value, member, None)) for member in _members(value)}
    return found


def _defined_in(module):
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case ast.ClassDef(name=name) | ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                names.append(name)
            case ast.ImportFrom(module=source, names=[ast.alias(name="*")]):
                names += _defined_in(import_module(source))
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                names.append(name)
    return [name for name in names if not name.startswith("_")]


def _members(cls):
    """Methods and attributes, without the fields that the constructor's parameters already name."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("recamara")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    names -= set(getattr(cls, "__struct_fields__", ()))
    return sorted(name for name in names if not name.startswith("_") or name in ("__call__", "__aenter__", "__aiter__"))


def _describe(value):
    if get_origin(value) is Literal:
        return {"values": list(get_args(value))}
    if value is str:
        return {"any text": True}
    if not (inspect.isfunction(value) or (inspect.isclass(value) and value.__module__.startswith("recamara"))):
        return {}
    parameters = inspect.signature(value).parameters.values()
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return {
        "positional": [each.name for each in parameters if each.kind not in (each.KEYWORD_ONLY, each.VAR_KEYWORD)],
        "required": [each.name for each in named if each.default is each.empty],
        "optional": [each.name for each in named if each.default is not each.empty],
    }


# The command line


def command_line(command, path="recamara"):
    """Each command's arguments and flags, and each flag's choices and variable, in the form of `python_names`."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each.param_type_name == "option"]
    found = {
        path: {
            "positional": [f"argument {n}" for n in range(len(arguments))],
            "required": [f"argument {n}" for n, each in enumerate(arguments) if each.required]
            + [each.opts[0] for each in options if each.required],
            "optional": [f"argument {n}" for n, each in enumerate(arguments) if not each.required]
            + [flag for each in options if not each.required for flag in (*each.opts, *each.secondary_opts)],
        }
    }
    for label, each in (*enumerate(arguments), *((option.opts[0], option) for option in options)):
        traits = {
            "a switch": getattr(each, "is_flag", False),
            "repeatable": each.multiple,
            f"read from {each.envvar}": each.envvar,
        }
        choices = [str(choice) for choice in getattr(each.type, "choices", ())]
        found[f"{path} {label}"] = {"values": choices + [trait for trait, holds in traits.items() if holds]}
    if hasattr(command, "list_commands"):
        for name in command.list_commands(None):
            found |= command_line(command.get_command(None, name), f"{path} {name}")
    return found


def losses(old, new):
    """Why a caller of `old` could fail with `new`. Both come from `python_names`, or both from `command_line`."""
    for name, was in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        had, has = (
            {part: described.get(part, []) for part in ("positional", "required", "optional", "values")}
            for described in (was, new[name])
        )
        if has["positional"][: len(had["positional"])] != had["positional"]:
            yield f"{name} takes its parameters in another order"
        for parameter in had["required"] + had["optional"]:
            if parameter not in has["required"] + has["optional"]:
                yield f"{name} no longer takes {parameter}"
        yield from (f"{name} now requires {each}" for each in has["required"] if each not in had["required"])
        if not new[name].get("any text"):
            yield from (f"{name} is no longer {each}" for each in had["values"] if each not in has["values"])


# The JSON Schema

LOWER_BOUNDS = ("minimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems", "maxProperties")


def schema_losses(old, new, path="#"):
    """Where `new` refuses what `old` took, lacks what it promised, or gives a default another meaning."""
    if "default" in old and new.get("default", ...) != old["default"]:
        yield f"{path} has another default"
    if "anyOf" in old or "anyOf" in new:
        for branch in old.get("anyOf", [{key: old[key] for key in old.keys() - {"default"}}]):
            if all(any(schema_losses(branch, other)) for other in new.get("anyOf", [new])):
                yield f"{path} no longer takes {branch}"
    else:
        yield from _own_losses(old, new, path)
    for group in ("$defs", "properties"):
        for name, part in old.get(group, {}).items():
            if name in new.get(group, {}):
                yield from schema_losses(part, new[group][name], f"{path}/{name}")
            else:
                yield f"{path}/{name} is gone"


def _own_losses(old, new, path):
    if "enum" in old and new.get("type") == "string" and "enum" not in new:
        return
    for key in ("type", "$ref", "allOf", "pattern"):
        if old.get(key) != new.get(key):
            yield f"{path} has another {key}"
    if "enum" in new and not set(old.get("enum", [...])) <= set(new["enum"]):
        yield f"{path} takes fewer values"
    for bounds, sign in ((LOWER_BOUNDS, 1), (UPPER_BOUNDS, -1)):
        for key in bounds:
            if key in new and (key not in old or sign * new[key] > sign * old[key]):
                yield f"{path} has a tighter {key}"

    required, now_required = set(old.get("required", ())), set(new.get("required", ()))
    yield from (f"{path}/{name} is now required" for name in sorted(now_required - required))
    if old.get("additionalProperties") is not False:  # The server writes it, so readers count on these.
        yield from (f"{path}/{name} may now be absent" for name in sorted(required - now_required))
    for key in ("items", "additionalProperties", "propertyNames"):
        if isinstance(old.get(key), dict):
            yield from schema_losses(old[key], new.get(key) or {}, f"{path}/*")
