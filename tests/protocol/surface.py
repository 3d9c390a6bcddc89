"""What a later JSON Schema has taken from an earlier one."""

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
                if _is_answer(new) and name in new.get("required", ()):
                    part = _always_sent(part, new[group][name])
                yield from schema_losses(part, new[group][name], f"{path}/{name}")
            else:
                yield f"{path}/{name} is gone"


def _is_answer(struct):
    """No client writes one and no journal stores one, so it may begin to send a field always."""
    return struct.get("title", "").endswith(("Result", "Welcome"))


def _always_sent(old, new):
    """What `old` promised, less its default and a null that only stood for its absence."""
    kept = {key: value for key, value in old.items() if key != "default"}
    if "anyOf" in old and old.get("default", ...) is None and "anyOf" not in new:
        kept["anyOf"] = [branch for branch in old["anyOf"] if branch != {"type": "null"}]
    return kept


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
    if not _is_answer(new):
        yield from (f"{path}/{name} is now required" for name in sorted(now_required - required))
    if old.get("additionalProperties") is not False:  # The server writes it, so readers count on these.
        yield from (f"{path}/{name} may now be absent" for name in sorted(required - now_required))
    for key in ("items", "additionalProperties", "propertyNames"):
        if isinstance(old.get(key), dict):
            yield from schema_losses(old[key], new.get(key) or {}, f"{path}/*")
