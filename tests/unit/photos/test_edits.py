import pytest
from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageStat

from pressroom_agents.checks.pictures import check_edited
from pressroom_agents.figures.photo_edits import framed
from pressroom_agents.figures.photo_label import label_on, labelled
from pressroom_agents.sources.intake import uploaded_brief
from pressroom_agents.sources.photos import Subject
from pressroom_agents.visual.compositor import composite
from specs.errors import BadInput, Blocked
from specs.picture import Backdrop, Edits, Hidden, Treatment
from tests.support.photos import mask, photo, saved

SIZE = (240, 160)
PHOTO, BOX = photo(size=SIZE), (100, 60, 48, 24)
ALL = Edits(hidden=[Hidden(boxes=[BOX])], shape=(1, 1), label="售價 $5")


def made(edits, subject=None, backdrop=None):
    frame = framed(PHOTO, edits, subject)
    return labelled(composite(frame.subject, backdrop) if backdrop else frame.photo, edits, "zh-TW")


@pytest.mark.parametrize("how", ["blur", "mosaic", "cover"])
def test_hiding_destroys_a_regions_detail_and_changes_nothing_else(how):
    picture = made(Edits(hidden=[Hidden(boxes=[BOX], how=how)]))
    assert ImageChops.difference(picture, PHOTO).getbbox() == (100, 60, 148, 84)
    assert max(ImageStat.Stat(picture.crop((100, 60, 148, 84))).stddev) < max(ImageStat.Stat(PHOTO).stddev) / 4


def test_a_crop_keeps_exact_pixels_around_its_focus():
    assert made(Edits(shape=(1, 1))) == PHOTO.crop((40, 0, 200, 160))
    assert made(Edits(shape=(1, 1), focus=(200, 0, 40, 40))) == PHOTO.crop((80, 0, 240, 160))


def test_padding_keeps_the_whole_photo():
    picture = made(Edits(shape=(1, 1), fit="pad"))
    assert (picture.size, picture.getpixel((0, 0))) == ((240, 240), (255, 255, 255))
    assert picture.crop((0, 40, 240, 200)) == PHOTO


def test_on_a_new_background_the_frame_grows_rather_than_cut_the_subject():
    wide = Image.new("L", SIZE)
    ImageDraw.Draw(wide).rectangle((10, 60, 229, 99), fill=255)
    frame = framed(PHOTO, Edits(shape=(1, 1)), Subject(PHOTO, wide))
    assert frame.photo.width == frame.photo.height > 220
    assert frame.subject.photo.crop(frame.subject.core.getbbox()) == PHOTO.crop((10, 60, 230, 100))


@pytest.mark.parametrize("backdrop", [None, Backdrop(shadow=True), Backdrop(kind="blur"), Backdrop(kind="transparent")])
def test_the_judge_accounts_for_every_pixel(backdrop):
    subject = Subject(PHOTO, mask(SIZE)) if backdrop else None

    def faults(picture):
        return " ".join(
            check_edited(picture, framed(PHOTO, ALL, subject), Treatment(backdrop=backdrop, edits=ALL), "zh-TW")
        )

    def without(**edit):
        return made(ALL.model_copy(update=edit), subject, backdrop)

    assert faults(without()) == ""
    assert "not hidden" in faults(without(hidden=[]))
    assert "label" in faults(without(label="售價 $6"))
    assert "size" in faults(without(shape=None))
    touched = without()
    red, *rest = touched.getpixel((80, 100))
    touched.putpixel((80, 100), (red ^ 1, *rest))
    assert "in 1 " in faults(touched)


def test_a_label_shrinks_to_fit_and_is_never_printed_with_missing_characters():
    _, (left, _, right, _) = label_on((400, 300), Edits(label="A long label, " * 4), "en")
    assert 0 < left < right < 400
    with pytest.raises(Blocked, match="🚗"):
        label_on(SIZE, Edits(label="Sale 🚗"), "en")


def brief(front, **options):
    return uploaded_brief(f"---\n{front}\n---\nEdit the photo.", {"a.jpg": saved(PHOTO, "JPEG", **options)}).brief


def test_front_matter_gives_edits_in_pixels_of_the_upright_photo():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    read = brief("crop: 1.5:1\nlabel: 售價 62.8 萬\nblur: [[0, 200, 160, 40]]", exif=exif)
    assert (read.crop, read.label, read.blur) == ((3, 2), "售價 62.8 萬", {"a.jpg": [(0, 200, 160, 40)]})
    assert brief("blur: {a.jpg: [1, 2, 3, 4]}").blur == {"a.jpg": [(1, 2, 3, 4)]}


@pytest.mark.parametrize(
    ("front", "cause"),
    [
        ("blur: [[200, 0, 41, 10]]", "outside a.jpg, which is 240×160"),
        ("blur: [[0, 0, 0, 10]]", "is empty"),
        ("blur: [[1, 2, 3]]", "x, y, width, height"),
        ("blur: {b.jpg: [[1, 2, 3, 4]]}", "b.jpg"),
        ("crop: 100:1", "width to a height"),
    ],
)
def test_a_bad_edit_is_one_line_of_bad_input(front, cause):
    with pytest.raises(BadInput, match=cause) as error:
        brief(front)
    assert "\n" not in str(error.value)
