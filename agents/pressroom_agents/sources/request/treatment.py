"""What a request allows to happen to the subject of its photos: its acts, weighed against each other."""

from dataclasses import dataclass

from pressroom_agents.sources.request import lexicon as words
from pressroom_agents.sources.request.acts import acts, named
from pressroom_agents.sources.request.clauses import Clause
from pressroom_agents.sources.request.stance import stance


@dataclass(frozen=True)
class Treatment:
    """Each field holds the person's own words to that effect."""

    strict: str | None = None  # the subject's pixels must stay
    redraw: str | None = None  # the subject is to be drawn anew, or changed in a way that needs that
    conflict: tuple[str, str] | None = None  # words against redrawing, and words for it
    keeps_background: bool = False


def treatment(said: list[Clause]) -> Treatment:
    read = list(acts(said))

    def first(verbs: str, stances: str, targets: str = "subject") -> str | None:
        chosen = (a for a in read if a.verb in verbs.split() and a.stance in stances and a.target in targets)
        return next((act.words for act in chosen), None)

    firm = first("redraw", "forbidden") or first("keep_pixels", "asked")
    of_a_part = first("redraw", "forbidden", "part") or first("keep_pixels", "asked", "part")
    # Beside a wish to redraw, "keep it the same" speaks of identity. Alone, it speaks of pixels.
    soft = first("make alter", "forbidden") or first("keep", "asked")
    only = first("only_background", "asked permitted", "subject part background")
    asked = first("redraw restyle", "asked", "subject part")
    if not (asked or firm or only):
        asked = first("make", "asked")  # beside a ban on redrawing, "generate a product shot" only asks for a picture
    permitted = first("redraw make restyle", "permitted")
    altered = first("alter", "asked", "subject part") or first("keep keep_pixels", "forbidden")
    released = first("keep keep_pixels", "waived") or first("alter", "permitted")
    kept = bool(first("keep keep_pixels", "asked", "background") or first("alter", "forbidden", "background"))

    if (against := firm or of_a_part) and (wish := asked or permitted):
        return Treatment(conflict=(against, wish))
    if (made := first("make", "forbidden")) and asked and not first("redraw", "asked"):
        return Treatment(conflict=(made, asked))
    if only and asked and not first("restyle", "asked", "subject part"):
        return Treatment(conflict=(only, asked))
    if asked or (permitted and not only):
        return Treatment(redraw=asked or permitted, keeps_background=kept)
    strict = firm or (None if permitted or released else soft or (None if altered else only or of_a_part))
    more = None if strict else first("only_background", "forbidden", "subject part background")
    return Treatment(strict=strict, redraw=altered or more, keeps_background=kept)


def unread_prohibition(said: list[Clause]) -> str | None:
    """Words that forbid something, perhaps of the subject, in terms that this module does not know."""
    for clause in said:
        understood = list(acts([clause])) or named(clause.text) or words.EXTRAS.search(clause.text)
        if not understood and words.PROHIBITION.search(clause.text) and stance(clause.text) == "forbidden":
            return clause.words
    return None
