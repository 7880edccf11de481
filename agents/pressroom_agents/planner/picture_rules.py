"""What standing rules ask of a job's photos. Each is followed, or is reported as unmet."""

from collections.abc import Sequence
from dataclasses import dataclass

from pressroom_agents.planner.picture_order import treatments
from pressroom_agents.planner.route import Means
from pressroom_agents.quote.photo_request import read_notes
from pressroom_agents.runtime import picture_terms as terms
from pressroom_agents.runtime.picture_notes import read_by_model
from pressroom_agents.runtime.picture_terms import PictureTerm
from pressroom_agents.runtime.work import Work
from specs.brief import Brief
from specs.contract import Contract
from specs.picture import PictureOrder, Treatment


@dataclass(frozen=True)
class PictureRules:
    asked: Sequence[tuple[str, PictureTerm]] = ()  # each term with its rule

    @classmethod
    async def of(cls, work: Work, brief: Brief, contract: Contract, order: PictureOrder) -> "PictureRules":
        rules = await work.in_force(contract, "planner", "visual", "reviewer")
        if not rules:
            return cls()
        pictures = treatments(order, brief)
        if work.engine == "model":
            found = await read_by_model(work, brief.request, rules, pictures, rules=True)
        else:
            read = read_notes(rules, pictures, beside_text=False)
            found = [term for term in read if not isinstance(term, terms.OtherChange | terms.Subject)]
        return cls([(rule, term) for rule in rules for term in terms.said_in(found, [rule])])

    def applied(self, treatment: Treatment, photo: str | None, means: Means) -> tuple[Treatment, list[str]]:
        """With what the rules add where the brief is silent, and the reasons why any cannot be followed.

        `photo` is None for a generated picture, whose own prompt holds the rules about how it looks.
        """
        ordered, unmet = treatment, []
        for rule, term in self.asked:
            if not _adds_to(ordered, term, photo):
                continue
            if lack := _lack(term, means):
                unmet.append(f"The rule “{rule}” was not followed. {lack}")
            else:
                treatment = terms.changed(treatment, [term], photo)
        hidden = [
            each if each in ordered.edits.hidden else each.model_copy(update={"by_rule": True})
            for each in treatment.edits.hidden
        ]
        return treatment.model_copy(update={"edits": treatment.edits.model_copy(update={"hidden": hidden})}), unmet


def _adds_to(ordered: Treatment, term: PictureTerm, photo: str | None) -> bool:
    match term:
        case terms.Hide():
            return term.how != "show" and all(hidden.what != term.hide for hidden in ordered.edits.hidden)
        case terms.Shape():
            return not ordered.edits.shape
        case terms.Label():
            return not ordered.edits.label
        case terms.Background() | terms.Shadow():
            return bool(photo) and not ordered.backdrop
        case terms.OtherChange() | terms.Subject(subject="redraw"):
            return bool(photo)
    return False


def _lack(term: PictureTerm, means: Means) -> str | None:
    match term:
        case terms.Hide(box=None) if not means.vision:
            return "Nothing here can look for it in a photo. Set PRESSROOM_MODEL and PRESSROOM_VISION_MODEL."
        case terms.Background(background="scene" | "image") | terms.Subject():
            return "Only a brief can have a picture generated, or name an image as a background."
        case terms.Background() | terms.Shadow(shadow=True) if means.unmasked and not means.cutout:
            return "Nothing tells the photo's subject from its background. Give the brief a `mask`."
        case terms.OtherChange():
            return "Pressroom cannot make that change to a photo."
    return None
