"""Which sentence each event takes, and the facts that follow it, as `screens/cards/narration.mjs` has them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from recamara.cli.narration.vocabulary import Vocabulary
from recamara_protocol import events as e

Name = Callable[[str | None], str]
UNSAID_PURPOSES = ("check", "shot", "strike", "aid")
"""The trait, or the event before the roll, already says these."""


class Line(NamedTuple):
    """`variant` chooses among an event's sentences, and `values` fill it, besides its character, target and weapon."""

    variant: str = ""
    values: Mapping[str, object] = {}
    facts: Sequence[str] = ()
    shout: str = ""


def line_for(event: e.Event, words: Vocabulary, name: Name) -> Line:
    """An event that is in none of these takes its one plain sentence. Preparation is told without its details."""
    return (
        _roll(event, words, name)
        or _contest(event, words)
        or _narration(event, name)
        or _fight(event, words, name)
        or _wound(event, words, name)
        or _body(event, words)
        or _ammunition(event, words)
        or _clue(event, words, name)
        or _creation(event, words)
        or _table(event, words)
        or Line()
    )


def _roll(event: e.Event, words: Vocabulary, name: Name) -> Line | None:
    match event:
        case e.Rolled():
            outcome = f"outcome.{'success' if event.success else 'failure'}"
            graded = words.first(f"{outcome}.{event.grade}") or f"{outcome}.normal"
            facts = [
                f"{' '.join(map(str, event.faces))}: {words.text(graded)}",
                "" if event.purpose in UNSAID_PURPOSES else words.term("purpose", event.purpose),
                "" if event.total is None else words.text("card.total", total=event.total),
                "" if event.target is None else words.text("card.needs", target=event.target),
                words.text("card.untrained", attribute=words.trait(event.untrained)) if event.untrained else "",
                *(_modifier(words, modifier) for modifier in event.modifiers or []),
                words.text("card.supplied") if event.supplied else "",
            ]
            return Line(values={"trait": words.trait(event.trait)}, facts=facts)
        case e.Opposed():
            loser = event.target if event.winner == event.character else event.character
            return Line("won" if event.winner else "tied", {"winner": name(event.winner), "loser": name(loser)})
        case e.PassedOver():
            return Line(event.reason)
        case e.Prompted():
            return Line(event.kind, {"trait": words.trait(event.trait)})
        case e.PromptDismissed():
            variant = "withdrawn" if event.withdrawn else event.kind
            has_own_sentence = words.first(f"event.prompt_dismissed.{variant}")
            return Line(variant if has_own_sentence else "any", {"kind": words.term("prompt_kind", event.kind)})
    return None


def _contest(event: e.Event, words: Vocabulary) -> Line | None:
    match event:
        case e.ContestStarted():
            return Line(facts=[words.text("contest.gap", gap=event.gap, length=event.length)])
        case e.ContestMoved():
            variant = "closer" if event.step < 0 else "further" if event.step else "level"
            return Line(variant, facts=[words.text("contest.gap", gap=event.gap, length=event.length)])
        case e.ContestEnded():
            return Line({event.character: "caught", event.target: "escaped"}.get(event.winner or "", "called_off"))
    return None


def _narration(event: e.Event, name: Name) -> Line | None:
    if not isinstance(event, e.Narrated | e.RecapAdded):
        return None
    variant = "aside" if event.aside else "to" if event.characters else "told"
    return Line(variant, {"names": ", ".join(map(name, event.characters)), "number": getattr(event, "evening", "")})


def _fight(event: e.Event, words: Vocabulary, name: Name) -> Line | None:
    match event:
        case e.Shot():
            targets = ", ".join(name(target) for target in (event.target, *event.also) if target)
            reach = words.term("band", event.band)
            if event.distance is not None:
                reach = words.text("common.metres", metres=f"{event.distance:g}")
            further = [
                words.text("common.labelled", label=name(target), text=words.text("common.metres", metres=f"{far:g}"))
                for target, far in event.distances.items()
            ]
            facts = [event.weapon_name or "", reach, *further, words.term("burst", event.burst)]
            return Line("at" if targets else "alone", {"target": targets}, facts)
        case e.BulletFired():
            return Line("at" if event.target else "alone", {"number": event.number})
        case e.StrikeDeclared():
            return Line(facts=_blow(event, words))
        case e.Struck():
            succeeded, failed = ("manoeuvre", "failed") if event.manoeuvre else ("hit", "missed")
            facts = [*_blow(event, words), words.term("event.struck.against", event.defence)]
            return Line(succeeded if event.hit else failed, facts=facts)
        case e.Acted():
            group = "manoeuvre" if words.first(f"manoeuvre.{event.action}") else "action"
            return Line(values={"action": words.term(group, event.action)}, facts=[words.term("cost", event.cost)])
        case e.SituationSet():
            groups = {each: "situation" if words.first(f"situation.{each}") else "preset" for each in event.presets}
            situation = ", ".join(words.term(group, each) for each, group in groups.items())
            return Line("set" if situation else "cleared", {"situation": situation})
        case e.Warned():
            return Line(values={"reason": words.term("error", event.code)})
        case e.WeaponMoved():
            return Line(event.how)
        case e.EncounterStarted():
            surprised = ", ".join(map(name, event.surprised))
            order = ", ".join(map(name, event.order))
            return Line(facts=[order, surprised and words.text("card.surprised", names=surprised)])
        case e.EncounterReordered():
            return Line(facts=[", ".join(map(name, event.order))])
        case e.RoundStarted():
            return Line(values={"round": event.round})
        case e.TurnStarted():
            return Line("rewound" if event.rewound else "next")
    return None


def _blow(blow: e.StrikeDeclared | e.Struck, words: Vocabulary) -> list[str]:
    """Nothing is known of an attacker who is not seen, not even that they are unarmed."""
    unarmed = words.text("card.unarmed") if blow.character and not blow.manoeuvre else ""
    return [words.term("manoeuvre", blow.manoeuvre), blow.weapon_name or unarmed]


def _wound(event: e.Event, words: Vocabulary, name: Name) -> Line | None:
    match event:
        case e.Harmed():
            return Line(values={"names": ", ".join(map(name, event.characters))}, facts=[event.damage or ""])
        case e.Wounded():
            left = "" if event.hp is None else words.text("card.hp_left", hp=event.hp)
            facts = [words.term("location", event.location), *_damage(words, event), left]
            facts.append(words.text("card.supplied") if event.supplied else "")
            return Line("some" if event.amount else "none", {"count": event.amount}, facts)
        case e.HpAdjusted(amount=0):
            return Line("none")
        case e.HpAdjusted():
            facts = [*_dice(event.dice), words.text("card.hp_left", hp=event.hp)]
            return Line("lost" if event.amount < 0 else "gained", {"count": abs(event.amount)}, facts)
        case e.ConditionChanged():
            return Line(event.condition, facts=[words.term("peril", event.peril)])
        case e.KnockedOut():
            return Line(values={"time": words.duration(event.minutes)})
        case e.Aided():
            healed = f"{event.healed:+} {words.text('common.hp')}" if event.healed else ""
            unhealed = "stanched" if event.stanched else "failed"
            variant = "saved" if event.saved else "healed" if event.healed else unhealed
            return Line(variant, facts=[words.term("aid", event.kind), *_dice(event.dice), healed])
        case e.Treated():
            return Line("in_time" if event.peril == "no_first_aid" else "medically")
    return None


def _body(event: e.Event, words: Vocabulary) -> Line | None:
    match event:
        case e.WoundTaken():
            place, severity = words.term("location", event.location), words.term("severity", event.severity)
            bleeding = words.text("body.bleeds", rounds=event.bleeds_every) if event.bleeds_every else ""
            effects = [words.term("wound_effect", effect) for effect in event.effects]
            return Line(values={"severity": severity}, facts=[place, *effects, bleeding])
        case e.Bled():
            return Line(values={"count": event.amount}, facts=[words.text("card.hp_left", hp=event.hp)])
        case e.WoundTreated():
            return Line("removed" if event.removed else "stanched", facts=[words.term("location", event.location)])
        case e.HpUnnoticed():
            variant = "lost" if event.amount < 0 else "gained" if event.amount else "none"
            facts = [*_dice(event.dice), words.text("card.true_hp", hp=event.true_hp)]
            return Line(variant, {"count": abs(event.amount)}, facts)
        case e.HarmNoticed():
            left = "" if event.hp is None else words.text("card.hp_left", hp=event.hp)
            return Line(facts=[f"{-event.amount:+} {words.text('common.hp')}", left])
    return None


def _ammunition(event: e.Event, words: Vocabulary) -> Line | None:
    match event:
        case e.AmmoMarked():
            facts = [
                words.text("ammo.marks", marks=event.marks, needed=event.needed),
                words.text("ammo.dry") if event.dry else "",
                words.text("ammo.last_magazine") if event.last_magazine else "",
            ]
            return Line(facts=facts)
        case e.AmmoRolled():
            return Line(facts=_dice([e.Thrown(10, event.faces)]))
        case e.RanDry() | e.Clicked():
            shout = words.text("card.click") if isinstance(event, e.Clicked) else ""
            return Line(facts=[words.text("ammo_status.out") if event.out else ""], shout=shout)
        case e.LastMagazine():
            return Line(shout=words.text("card.last_magazine"))
    return None


def _clue(event: e.Event, words: Vocabulary, name: Name) -> Line | None:
    match event:
        case e.ClueFound():
            talent = words.translated("talent", event.talent or "")
            return Line(facts=[event.title, event.place, talent and words.text("card.with_talent", talent=talent)])
        case e.ClueShared():
            return Line("by" if event.character else "alone", facts=[event.title, event.place])
        case e.ClueShown():
            return Line("to" if event.character else "all", facts=[event.title])
        case e.Met():
            return Line(values={"people": ", ".join(map(name, event.people))})
        case e.PersonForgotten():
            return Line(values={"name": event.name})
        case e.NoteWritten():
            return Line("erased" if event.erased else "saved")
        case e.TracksCovered():
            return Line(values={"talent": words.translated("talent", event.talent)})
        case e.ClueSaved() | e.ClueDeleted():
            return Line(facts=[event.title, event.place])
        case e.CaseSaved() | e.CaseDeleted() | e.CaseClosed() | e.CaseReopened() | e.PlaceSaved() | e.PlaceDeleted():
            return Line(values={"title": event.title})
        case e.SceneSet():
            return Line("at" if event.place else "nowhere", {"title": event.title})
        case e.CaseImported():
            return Line("created" if event.created else "updated", {"title": event.title})
        case e.Archived():
            return Line("back" if event.back else "away")
    return None


def _creation(event: e.Event, words: Vocabulary) -> Line | None:
    match event:
        case e.CreationChanged():
            return Line(event.how, {"player": event.user})
        case e.ImprovementGranted():
            added = {
                each: getattr(event, each) for each in ("experience", "skill_points", "attribute_points", "talents")
            }
            facts = [f"{words.term('field', field)}: {amount:+}" for field, amount in added.items() if amount]
            return Line(facts=[f"{words.term('field', 'level')}: {event.level}" if event.level else "", *facts])
        case e.Improved():
            return Line(facts=[_improvement(words, change) for change in event.changes])
    return None


def _table(event: e.Event, words: Vocabulary) -> Line | None:
    match event:
        case e.Unmasked():
            return Line(values={"alias": event.alias})
        case e.AliasWarned():
            return Line(event.reason)
        case e.CharacterSaved():
            return Line("created" if event.created else "changed")
        case e.ClockAdvanced():
            waiting = words.text("card.clock_waiting", time=words.duration(event.waiting)) if event.waiting else ""
            return Line(
                values={"time": words.duration(event.minutes)},
                facts=[words.clock(event.clock, event.calendar), waiting],
            )
        case e.DateSet():
            return Line(values={"time": words.clock(event.clock, event.calendar)})
        case e.EveningEnded():
            return Line(values={"number": event.number})
        case e.Rested():
            left = "" if event.hp is None else words.text("card.hp_left", hp=event.hp)
            return Line(
                values={"time": words.duration(event.days * 24 * 60)},
                facts=[f"+{event.healed}" if event.healed else "", left],
            )
        case e.Undone() | e.Repeated():
            return Line(facts=[words.text("card.entry", seq=event.seq)])
    return None


def _modifier(words: Vocabulary, modifier: e.Modifier) -> str:
    reason = modifier.reason
    kind, _, name = reason.partition("_")
    key = words.first(f"reason.{reason}", f"preset.{reason}", f"{'band' if kind == 'range' else kind}.{name}")
    return f"{words.text(key) if key else reason.replace('_', ' ')} {modifier.value:+}"


def _dice(thrown: list[e.Thrown]) -> list[str]:
    return [f"{len(each.faces)}d{each.sides}: {', '.join(map(str, each.faces))}" for each in thrown]


def _damage(words: Vocabulary, wound: e.Wounded) -> list[str]:
    """The whole sum of a hit. Someone who may not know its parts gets them as one number."""
    rest = wound.amount - sum(face for each in wound.dice for face in each.faces)
    parts = wound.parts or ([e.Modifier("other", rest)] if wound.dice and rest else [])
    return [*_dice(wound.dice), *(_modifier(words, part) for part in parts)]


def _improvement(words: Vocabulary, change: e.FieldChange) -> str:
    label = words.trait(change.key) if change.key else words.term("field", change.field)
    before, after = (
        ", ".join(words.translated("talent", each) for each in value.split(", ")) if value else "-"
        for value in (change.before, change.after)
    )
    return f"{label}: {before} -> {after}"
