"""What a brief asks of its photos."""

from typing import Literal

from specs.record import Record

Task = Literal["place", "background", "redraw", "create"]
Box = tuple[int, int, int, int]  # x, y, width and height, in pixels of the upright photo
Corner = Literal["top_left", "top_right", "bottom_left", "bottom_right"]
Direction = Literal["vertical", "horizontal", "radial"]

_FORMAT_1_SCENE = "A generated scene: "


class Backdrop(Record):
    """What goes behind the subject."""

    kind: Literal["colour", "gradient", "transparent", "blur", "image", "scene"] = "colour"
    colours: list[str] = ["#ffffff"]  # one, or a gradient's from its start to its end
    direction: Direction = "vertical"
    scene: str = ""  # in the person's words
    shadow: bool = False

    @property
    def description(self) -> str:
        setting = {
            "colour": f"Background: {self.colours[0]}",
            "gradient": f"Background: a {self.direction} gradient from {' to '.join(self.colours)}",
            "transparent": "Background: transparent",
            "blur": "Background: blurred",
            "image": "Background: the supplied image",
            "scene": _FORMAT_1_SCENE + self.scene,
        }[self.kind]
        return f"{setting}; {'with a' if self.shadow else 'no'} shadow"

    @classmethod
    def described(cls, description: str) -> "Backdrop":
        """The reverse of `description`, which is all that a spec of format 1 holds."""
        setting, _, shadow = description.rpartition("; ")
        words = setting.split()
        colours = [word for word in words if word.startswith("#")]
        fields: dict[str, object]
        if setting.startswith(_FORMAT_1_SCENE):
            fields = {"kind": "scene", "scene": setting.removeprefix(_FORMAT_1_SCENE)}
        elif "gradient" in words:
            fields = {"kind": "gradient", "colours": colours, "direction": words[2]}
        elif colours:
            fields = {"colours": colours}
        else:
            fields = {"kind": "blur" if words[-1] == "blurred" else words[-1]}
        return cls.model_validate({**fields, "shadow": shadow == "with a shadow"})


class Hidden(Record):
    """Something in a photo that nobody may make out."""

    what: str = ""  # for the vision model to find; empty where a person gave only boxes
    how: Literal["blur", "mosaic", "cover"] = "blur"
    boxes: list[Box] = []  # a person's
    found: list[Box] | None = None  # the vision model's; None until it has looked
    by_rule: bool = False  # a standing rule asks for it, so a photo need not show it

    @property
    def regions(self) -> list[Box]:
        return [*self.boxes, *(self.found or [])]


class Edits(Record):
    """What code does to a picture, apart from its background."""

    hidden: list[Hidden] = []
    shape: tuple[int, int] | None = None  # width to height
    fit: Literal["crop", "pad"] = "crop"
    focus: Box | None = None  # what a crop is centred on, where the vision model has found it
    label: str = ""
    corner: Corner = "bottom_right"


class Treatment(Record):
    """All that is done to one photo in code."""

    backdrop: Backdrop | None = None  # None keeps the photo's own
    edits: Edits = Edits()

    @property
    def description(self) -> str:
        edits = self.edits
        parts = [self.backdrop.description] if self.backdrop else []
        for hidden in edits.hidden:
            if hidden.found == [] and not hidden.boxes:
                parts.append(f"Looked for, and not in this photo: {hidden.what}")
            else:
                parts.append(f"Hidden ({hidden.how}): {hidden.what or [list(box) for box in hidden.boxes]}")
        if edits.shape:
            parts.append(f"Shape ({edits.fit}): {edits.shape[0]}:{edits.shape[1]}")
        if edits.label:
            parts.append(f"Label ({edits.corner}): “{edits.label}”")
        return ". ".join(parts) or "The photo as it is"

    @property
    def is_scene(self) -> bool:
        return bool(self.backdrop and self.backdrop.kind == "scene")

    @property
    def as_asked(self) -> "Treatment":
        """Without what the vision model found."""
        hidden = [each.model_copy(update={"found": None}) for each in self.edits.hidden]
        return Treatment(backdrop=self.backdrop, edits=self.edits.model_copy(update={"hidden": hidden, "focus": None}))


class Alterations(Record):
    """What has been done to a picture, which its reader must be told."""

    made: str = "photo"  # a route, or "scene"
    hidden: bool = False
    edited: bool = False  # cropped or labelled

    def then(self, route: str, treatment: Treatment) -> "Alterations":
        """A subject that was once redrawn is no photograph, whatever is done to it afterwards."""
        made = "scene" if treatment.is_scene else route
        edits = treatment.edits
        return Alterations(
            made=self.made if route == "photo" or self.made == "reference_generation" else made,
            hidden=self.hidden or any(each.regions for each in edits.hidden),
            edited=self.edited or bool(edits.shape or edits.label),
        )


class PictureOrder(Record):
    task: Task = "place"
    strict: str | None = None  # the brief's own words, or the option, that forbid redrawing
    backdrop: Backdrop | None = None  # None where the brief says nothing of the background
    edits: Edits = Edits()
    own: dict[str, Treatment] = {}  # by name, the photos that are not treated like the rest
    background: str | None = None  # the name of the brief's image that goes behind the others
    new_picture: str | None = None  # the brief's own words that ask for a generated picture
    count: int = 1  # of generated pictures, or 0 for as many as the plan wants; other routes give one for each photo

    def treatment_of(self, photo: str | None) -> Treatment:
        return self.own.get(photo or "") or Treatment(backdrop=self.backdrop, edits=self.edits)


class Identity(Record):
    """What makes the subject this very object, apart from any style."""

    subject: str = ""
    features: list[str] = []
