"""What a page is told of the game in play, so that it need know none."""

from typing import get_args

from recamara.formats.actors.systems import LEFT_OUT
from recamara.rules.engine.book import Book
from recamara_protocol.base import Language, Manoeuvre
from recamara_protocol.events import AnyEvent
from recamara_protocol.queries import RulebookResult
from recamara_protocol.schema.limits import field_limits


def rulebook(book: Book) -> RulebookResult:
    return RulebookResult(
        dice=[book.sides] * book.dice,
        features=list(book.features),
        attributes=list(book.attributes),
        skills=list(book.skills),
        traits={trait: book.every_trait.names(trait) for trait in book.every_trait.spanish},
        talents=list(book.talents.values()),
        professions=list(book.professions),
        difficulties=book.difficulties,
        actions={action: cost for action, cost in book.actions.items() if action not in _HAVE_COMMANDS},
        manoeuvres=list(get_args(Manoeuvre)),
        bands=book.bands,
        presets=list(book.presets.values()),
        range_presets=[preset.id for preset in book.range_presets],
        extras=book.extras,
        attribute_groups=book.attribute_groups,
        skill_list=book.skill_list,
        hit_points=book.hit_points,
        default_settings=book.default_settings,
        topics={event.__struct_config__.tag: event.topic for event in get_args(AnyEvent)},
        preparation=[event.__struct_config__.tag for event in get_args(AnyEvent) if event.preparation],
        words={language: _words(book, language) for language in get_args(Language)},
        dice_labels=[label or None for label in book.dice_labels or [""] * book.dice],
        limits=field_limits(),
        sample_case=book.sample_case,
        samples=len(book.samples.characters),
    )


def _words(book: Book, language: Language) -> dict[str, str]:
    listed = {f"{group}.{key}": words.of(language) for group in book.words for key, words in book.words[group].items()}
    talents = {f"talent.{talent}": book.talent_names.names(talent)[language] for talent in book.talent_names.spanish}
    professions = {f"profession.{key}": book.profession_names.names(key)[language] for key in book.professions}
    dice = {f"formula.{name}": listed[f"die.{die}"] for die, spelt in book.named_dice.items() for name in (die, *spelt)}
    left_out = {f"left_out_field.{field}": words.of(language) for field, words in LEFT_OUT.items()}
    lines = {"trait": book.about.traits, "talent": book.about.talents}
    about = {f"about_{kind}.{key}": line.of(language) for kind in lines for key, line in lines[kind].items()}
    return left_out | listed | talents | professions | dice | about


_HAVE_COMMANDS = {"aim", "reload", "attack", "heal", *get_args(Manoeuvre)}
"""`act` takes these too, but would only spend the action: a page should offer the command that does the thing."""
