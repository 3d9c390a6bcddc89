"""Refusals: a code for programs, and a message for people."""

from typing import Literal

Code = Literal[
    "unauthorized",
    "unsupported_protocol",
    "invalid",
    "forbidden",
    "rate_limited",
    "too_many",
    "id_reused",
    "stale",
    "storage_failed",
    "internal_error",
    "wrong_world",
    "nothing_to_undo",
    # From the rules, in order of precedence.
    "unknown_character",
    "unknown_weapon",
    "unknown_prompt",
    "unknown_clue",
    "unknown_trait",
    "attribute_needed",
    "incapacitated",
    "weapon_dropped",
    "out_of_range",
    "no_line_of_sight",
    "no_magazines",
    "not_enough_rounds",
    "already_aiming",
    "no_encounter",
    "encounter_running",
    "rest_under_way",
    "not_your_turn",
    "no_actions_left",
]

Cause = Literal[
    "bad_formula",
    "bad_faces",
    "bad_choice",
    "blank",
    "duplicate",
    "conflict",
    "extra_off",
    "not_in_this_game",
    "not_in_encounter",
    "all_asked",
    "none_able",
    "unknown_name",
    "untracked_weapon",
    "not_an_actor",
    "wrong_game",
    "bad_number",
    "bad_unit",
    "excel_date",
    "changes_condition",
    "too_large",
    "too_long_merged",
    "card_gone",
    "card_rewritten",
    "string_rewritten",
    "note_shared",
    "board_full",
    "strings_full",
    "boards_full",
    "no_network",
    "cannot_listen",
    "bad_case_file",
    "notes_full",
    "revoked",
    "not_a_picture",
    "picture_too_large",
    "unknown_picture",
    "play_full",
    "table_full",
    "pictures_full",
    "has_character",
    "no_fresh_starts",
    "not_qualified",
    "not_as_rolled",
    "not_offered",
    "overspent",
    "too_few",
    "too_high",
    "newer_file",
    "table_damaged",
    "damaged_file",
]
"""Why something is `invalid`, where a person at a form could have caused it, so that a page can translate it.

`revoked` goes with `unauthorized`, what was rewritten or shared meanwhile with `stale`, `table_damaged` with
`storage_failed`, and each kind of being full with `too_many`.
"""


class Refusal(Exception):
    """A request that was turned down, and changed nothing.

    `field` names the part of the request at fault, and `value` is what was typed there. `character` is the id of
    whom it is about. `forceable` tells the GM that the same command with `force` would get past it.
    """

    def __init__(
        self,
        code: str,
        message: str,
        *,
        field: str | None = None,
        cause: str | None = None,
        value: str | None = None,
        character: str | None = None,
        forceable: bool = False,
    ) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code
        self.message = message
        self.field = field
        self.cause = cause
        self.value = value
        self.character = character
        self.forceable = forceable


def invalid(field: str, cause: Cause, message: str, value: str | None = None) -> Refusal:
    return Refusal("invalid", f"{field}: {message}", field=field, cause=cause, value=value)
