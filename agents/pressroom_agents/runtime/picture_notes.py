"""The model reads a person's notes on pictures, or standing rules, into terms."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.picture_terms import PictureTerm, check_terms
from pressroom_agents.runtime.work import Work
from specs.picture import PictureOrder, Treatment
from specs.section import PictureSpec

GENERATED = "(generated)"  # stands for a photo's name, where a picture has no photo


class PictureChanges(BaseModel):
    terms: list[PictureTerm]


def name_of(spec: PictureSpec) -> str:
    return spec.photos[0].name if spec.photos else GENERATED


async def pictures_beside(work: Work, spec: PictureSpec) -> dict[str, Treatment]:
    """This picture among the brief's photos, in their order: one note goes to them all, and may say "the second"."""
    order = (await work.plan()).contract.picture or PictureOrder()
    others = {photo.name: order.treatment_of(photo.name) for photo in (await work.brief()).images}
    return others | {name_of(spec): spec.ordered}


async def read_by_model(
    work: Work, request: str, texts: Sequence[str], pictures: Mapping[str, Treatment], *, rules: bool = False
) -> list[PictureTerm]:
    """`pictures` are by the name of their photo. A label may repeat the brief's words, or one that is already there."""
    labels = [treatment.edits.label for treatment in pictures.values()]

    def check(reply: PictureChanges) -> None:
        check_terms(reply.terms, "\n".join(texts), list(pictures), labels_from="\n".join([request, *labels]))

    states = {name: treatment.description for name, treatment in pictures.items()}
    variables = {"request": request, "texts": texts, "states": states, "rules": rules}
    prompt = Prompt(__package__, "picture_notes", variables, reply_tokens=200)
    return (await work.ask(prompt, PictureChanges, check=check)).terms
