"""The subject's own pixels, where they were, on a new background."""

from PIL import Image, ImageChops, ImageFilter

from pressroom_agents.figures.backdrop import draw_backdrop, spread
from pressroom_agents.sources.photos import Subject, threshold
from specs.picture import Backdrop

_SHADOW_OPACITY = 0.45
_SHADOW_REACH = 40  # the subject's longer side is this many times its shadow's offset and blur


def composite(subject: Subject, backdrop: Backdrop, behind: Image.Image | None = None) -> Image.Image:
    picture = draw_backdrop(backdrop, subject, behind)
    if backdrop.shadow:
        picture.alpha_composite(_shadow(subject))
    picture.alpha_composite(_rim(subject))
    picture.paste(subject.photo, mask=subject.core)
    return picture if backdrop.kind == "transparent" else picture.convert("RGB")


def _rim(subject: Subject) -> Image.Image:
    """What softens the edge. It lies wholly outside the core, so no pixel of the subject pays for it."""
    if subject.own_alpha:
        return Image.merge("RGBA", (*subject.photo.split(), subject.mask))
    core = subject.core
    hard = not ImageChops.difference(core, subject.mask).getbbox()
    soft = core.filter(ImageFilter.BoxBlur(1)) if hard else subject.mask
    # Just outside the core the photo shows the old background, so the rim borrows the subject's nearest colours.
    near = spread(subject.photo, core, 1)
    rim = Image.composite(near.convert("RGB"), subject.photo, threshold(near.getchannel("A"), 16))
    rim.putalpha(soft.point([min(255, value * 3 // 2) for value in range(256)]))
    return rim


def _shadow(subject: Subject) -> Image.Image:
    left, top, right, bottom = subject.mask.getbbox() or (0, 0, 0, 0)
    reach = max(2, round(max(right - left, bottom - top) / _SHADOW_REACH))
    cast = Image.new("L", subject.mask.size)
    cast.paste(subject.mask, (0, reach))
    shadow = Image.new("RGBA", cast.size)
    shadow.putalpha(cast.filter(ImageFilter.GaussianBlur(reach)).point(lambda value: value * _SHADOW_OPACITY))
    return shadow
