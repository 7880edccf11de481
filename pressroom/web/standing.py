"""What the page shows around an article: what was asked, and what a person can still change or bring back."""

from typing import Any

from blackboard.view import JobView
from pressroom.publishing.published import work_of
from specs.article import Article
from specs.lights import BRIEF, PLAN, figure_index
from specs.section import PictureSpec


async def standing(view: JobView, article: Article) -> dict[str, Any]:
    state = view.state
    return {
        **article.model_dump(include={"kind", "requirements", "refused", "pieces"}),
        "revisions": {light: state.slot(light).revision for light in (BRIEF, PLAN)},
        "version": work_of(article),
        "removed": {light: state.slot(light).revision for light in state.restorable()},
        "photos": _photos(article),
    }


def _photos(article: Article) -> dict[str, str]:
    """For each figure that is made from a photo, the hash of that photo."""
    found = {}
    for section in article.sections:
        specs = dict(enumerate(section.spec.figures if section.spec else []))
        for placed in section.figures:
            spec = specs.get(figure_index(placed.light))
            if isinstance(spec, PictureSpec) and spec.photos:
                found[placed.light] = spec.photos[0].sha
    return found
