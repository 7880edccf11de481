"""A job's photos as it left them, so that what it hid does not show again in a job that follows it."""

from collections.abc import Iterator

from specs.article import Article
from specs.brief import Brief, File
from specs.figure import Figure
from specs.lights import figure_light
from specs.picture import Alterations, Treatment
from specs.section import PictureSpec


def as_left(brief: Brief, article: Article) -> Brief:
    """Each photo that was changed gives way to its picture, which keeps its name and is no longer the shelf's."""
    pictures: dict[File, File] = {}
    altered, masks = dict(brief.altered), brief.masks
    for spec, figure in _made_from_photos(article):
        treatment = figure.treatment or spec.ordered
        if Alterations().then(spec.route, treatment) == Alterations():
            continue
        pictures |= dict.fromkeys(spec.photos, File(name=spec.photos[0].name, sha=figure.image))
        altered[figure.image] = brief.alterations_of(spec.photos).then(spec.route, treatment)
        if _moves_the_subject(spec, treatment):
            masks = []

    def replaced(photos: list[File]) -> list[File]:
        return list(dict.fromkeys(pictures.get(photo, photo) for photo in photos))

    changed = {photo.name for photo in pictures}
    return brief.model_copy(
        update={
            "images": replaced(brief.images),
            "source_photos": replaced(brief.source_photos),
            "shelved": [name for name in brief.shelved if name not in changed],
            "masks": masks,
            "altered": altered,
        }
    )


def _made_from_photos(article: Article) -> Iterator[tuple[PictureSpec, Figure]]:
    for section in article.sections:
        drawn = {placed.light: placed.figure for placed in section.figures}
        for n, spec in enumerate(section.spec.figures if section.spec else []):
            figure = drawn.get(figure_light(section.id, n))
            if figure and isinstance(spec, PictureSpec) and spec.photos:
                yield spec, figure


def _moves_the_subject(spec: PictureSpec, treatment: Treatment) -> bool:
    return spec.is_painted or treatment.edits.shape is not None
