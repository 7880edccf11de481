"""What a request allows to happen to the subject of its photos: its acts, weighed against each other."""

from dataclasses import dataclass, replace

from pressroom_agents.sources.request import lexicon as words
from pressroom_agents.sources.request.acts import Act, acts
from pressroom_agents.sources.request.clauses import Clause
from pressroom_agents.sources.request.colours import colours
from pressroom_agents.sources.request.unclear import unread_change, unread_guard, unread_refusal

# How surely each kind of noun is the subject.
_LIKELIHOOD = {"rest": 0, "prop": 1, "thing": 2, "subject": 2, "part": 2}
_MOST = 200  # different acts that are compared pair by pair


@dataclass(frozen=True)
class Treatment:
    """Each field holds the person's own words to that effect."""

    strict: str | None = None  # the subject's pixels must stay
    redraw: str | None = None  # the subject is to be drawn anew, or changed in a way that needs that
    conflict: tuple[str, str] | None = None  # words against redrawing, and words for it
    doubt: str | None = None  # words that may overturn this reading, and that it did not account for
    keeps_background: bool = False


def treatment(said: list[Clause]) -> Treatment:
    found = list(acts(said))
    read, rivals = _cast(found)

    def first(verbs: str, stances: str, targets: str = "subject") -> str | None:
        chosen = (a for a in read if a.verb in verbs.split() and a.stance in stances and a.target in targets)
        return next((act.clause.words for act in chosen), None)

    firm = first("redraw", "forbidden") or first("keep_pixels", "asked")
    of_a_part = first("redraw", "forbidden", "part") or first("keep_pixels", "asked", "part")
    # Beside a wish to redraw, "keep it the same" speaks of identity. Alone, it speaks of pixels.
    soft = first("make alter", "forbidden") or first("keep", "asked")
    only = first("only_background", "asked permitted", "background")
    asked = first("redraw restyle", "asked", "subject part")
    if not (asked or firm or only or soft):
        asked = first("make", "asked")  # beside a ban, "generate a product shot" only asks for a picture
    permitted = first("redraw make restyle", "permitted")
    altered = first("alter reshape", "asked", "subject part") or first("keep keep_pixels", "forbidden")
    released = first("keep keep_pixels", "waived") or first("alter", "permitted")
    kept = bool(first("keep keep_pixels", "asked", "background") or first("alter redraw", "forbidden", "background"))

    if rivals:
        return Treatment(conflict=rivals)
    if firm and (wish := asked or permitted):
        return Treatment(conflict=(firm, wish))
    if (made := first("make", "forbidden")) and asked and not first("redraw", "asked"):
        return Treatment(conflict=(made, asked))
    if only and asked and not first("restyle", "asked", "subject part"):
        return Treatment(conflict=(only, asked))
    if asked or (permitted and not only):
        # "Generate a beach" and "you may redraw the table" say nothing of the subject.
        plain = any(a.changes and a.verb in ("redraw", "restyle") and a.target != "prop" for a in found)
        doubt = unread_refusal(said, found) or (None if plain or released else unread_guard(said, found))
        return Treatment(redraw=asked or permitted, doubt=doubt, keeps_background=kept)
    reshaped = any(act.changes and act.target in ("subject", "part") and _physical(act) for act in read)
    if strict := firm or (None if permitted or released else soft or (None if reshaped else only or of_a_part)):
        return Treatment(strict=strict, doubt=unread_change(said, found), keeps_background=kept)
    return Treatment(
        redraw=altered or first("only_background", "forbidden", "background"),
        doubt=None if released or reshaped else unread_guard(said, found),
        keeps_background=kept,
    )


def _cast(found: list[Act]) -> tuple[list[Act], tuple[str, str] | None]:
    """Settles which nouns are the subject. One thing is not both kept and changed, so the likelier noun is it.

    Also gives the words of a guard and a change between which nothing decides.
    """
    distinct = list({a.gist: a for a in found if a.target in _LIKELIHOOD}.values())
    guards = [act for act in distinct[:_MOST] if act.guards and act.target != "part"]
    changes = [act for act in distinct[:_MOST] if act.changes]
    losers = {(guard, change): _loser(guard, change) for guard in guards for change in changes}
    aside = {act.gist for act in losers.values() if act}
    read = []
    for act in found:
        if act.gist in aside:
            read.append(replace(act, target="background" if act.guards else "layout"))
        else:
            read.append(replace(act, target="subject") if act.target in ("thing", "prop", "rest") else act)
    for pair, loser in losers.items():
        standing = not any(act.gist in aside for act in pair)
        if not loser and standing and not _of_identity(*pair):
            return read, (pair[0].clause.words, pair[1].clause.words)
    return read, None


def _loser(guard: Act, change: Act) -> Act | None:
    """Whichever of the two is not about the subject."""
    drawing = change.verb in ("redraw", "restyle")
    if not drawing and change.stance == "asked" and (change.verb == "make" or not _physical(change)):
        # "Change the driveway to a road" is about the setting, unless all that is guarded is "the rest".
        return None if guard.target == "rest" and change.target == "thing" and change.verb == "alter" else change
    if change.verb == "reshape" and change.stance == "permitted" and not guard.noun & change.noun:
        return change  # "the stand can be removed"
    if (guard.target == change.target and guard.noun & change.noun) or (
        drawing and not change.noun and change.target == "subject"
    ):
        return None
    lead = _LIKELIHOOD[guard.target] - _LIKELIHOOD[change.target]
    if guard.target == "rest":
        return guard if lead < -1 else change
    if lead:
        return change if lead > 0 else guard
    if not drawing and guard.target == "subject" and guard.noun and change.target == "thing":
        return change  # "leave the product alone, and make the ribbon red"
    return change if change.verb == "alter" and not change.noun else None


def _of_identity(guard: Act, change: Act) -> bool:
    """Whether a guard only asks that what is drawn anew be recognisable: "redraw it, but keep it the same"."""
    if guard.verb in ("redraw", "keep_pixels") or change.verb not in ("redraw", "restyle", "make"):
        return False
    one_thing = bool(guard.noun & change.noun) or change.target == "subject"
    return bool(words.IDENTITY.search(guard.clause.text)) or (one_thing and guard.verb != "alter")


def _physical(change: Act) -> bool:
    """Whether a change is to a thing's colour, shape, angle or parts."""
    text = change.clause.text[:400]
    named = bool(change.noun) and bool(words.ATTRIBUTE.search(text) or colours(text))
    return change.verb == "reshape" or change.target == "part" or named
