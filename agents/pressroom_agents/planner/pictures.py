"""The `source_identity` and `route` layers: from a picture order to a spec for each picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pressroom_agents.figures.photo_label import font_for
from pressroom_agents.planner import cutout, subjects
from pressroom_agents.planner.contract.consent import Act, agreed
from pressroom_agents.planner.picture_order import after_notes, notes_of
from pressroom_agents.planner.picture_rules import PictureRules
from pressroom_agents.planner.route import Means, route
from pressroom_agents.runtime.concurrency import gather_paid
from pressroom_agents.runtime.locating import located, require_found
from pressroom_agents.runtime.outline import Wanted
from pressroom_agents.runtime.photos import may_paint, photo_of, subject_of, vision_model
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.photos import check_inside
from specs import limits
from specs.brief import Brief, File
from specs.contract import Contract
from specs.errors import BadInput, Blocked
from specs.picture import Identity, PictureOrder, Task, Treatment
from specs.section import PictureSpec

_NOT_AGREED: dict[Act, str] = {
    "paint": "It is not clear that the brief asks for a generated picture, so none was paid for. "
    "Ask for one in so many words, such as “generate a picture of a lighthouse”.",
    "redraw": "It is not clear that the brief allows the subject to be redrawn, so its pixels were left alone. "
    "Say “you may redraw it”, or ask only for a background, a crop, a blur or a label. "
    "The front matter `redraw: true` allows it too.",
}


@dataclass
class Pictures:
    by_section: dict[int, list[PictureSpec]] = field(default_factory=dict)
    unmet: list[str] = field(default_factory=list)
    identity: Identity | None = None


async def plan_pictures(work: Work, brief: Brief, contract: Contract, wanted: Sequence[Wanted] = ()) -> Pictures:
    """Also places what the brief gives or asks for and `wanted` leaves out, and drops what nobody asked to pay for.

    With no route, a job is blocked, except that an article goes on without a generated picture, which is then unmet.
    """
    order = await after_notes(work, brief, contract)
    if not order and not any(each.photo for each in wanted):
        return Pictures()
    gate = _Gate(work, brief, contract, order or PictureOrder())
    return await gate.pictures(gate.completed(wanted))


async def replan_pictures(work: Work, brief: Brief, contract: Contract, old: list[PictureSpec]) -> list[PictureSpec]:
    """One section's pictures, after a note to the planner."""
    order = await after_notes(work, brief, contract)
    if contract.kind in ("image", "mixed") or not order:
        gate = _Gate(work, brief, contract, order or PictureOrder())
        return (await gate.pictures(gate.completed([]))).by_section.get(0, []) if order else old
    photos = [Wanted(0, spec.goal, photo.name, spec.caption, spec.cover) for spec in old for photo in spec.photos]
    painted = [Wanted(0, spec.goal, None, spec.caption, spec.cover) for spec in old if not spec.photos]
    if order.new_picture != (contract.picture and contract.picture.new_picture) and not painted:
        painted = [Wanted(0, "\n\n".join(notes_of(work)))]
    made = await _Gate(work, brief, contract, order).pictures([*photos, *painted])
    if made.unmet and len(made.by_section.get(0, [])) < len(photos + painted):
        raise Blocked(made.unmet[-1], "route")
    return made.by_section.get(0, [])


class _Gate:
    def __init__(self, work: Work, brief: Brief, contract: Contract, order: PictureOrder) -> None:
        self.work, self.brief, self.contract, self.order = work, brief, contract, order
        self.asked = "\n\n".join([brief.request, *notes_of(work)])
        self.photos = {photo.name: photo for photo in [*brief.source_photos, *brief.images]}
        self.behind = brief.background or self.photos.get(order.background or "")
        self.means = Means(work.engine, may_paint(work), bool(vision_model(work)), cutout.installed(), photos=1)
        self.is_article = contract.kind not in ("image", "mixed")
        self.creates = bool(order.new_picture) or order.task == "create"
        self.made = Pictures()

    def completed(self, wanted: Sequence[Wanted]) -> list[Wanted]:
        photos = [each for each in wanted if each.photo in self.photos][: limits.IMAGES]
        given = [*self.brief.images, *(photo for photo in self.brief.source_photos if photo.name in self.order.own)]
        if not given and not self.creates and self.contract.kind == "image":
            given = self.brief.source_photos
        if len(given) > limits.IMAGES:
            raise Blocked(f"The brief has {len(given)} images. Give at most {limits.IMAGES}.", "route")
        named = {each.photo for each in photos}
        photos += [Wanted(0, photo=photo.name) for photo in given if photo.name not in named]
        if not self.creates:
            return photos
        painted = [each for each in wanted if not each.photo][: self.order.count or limits.IMAGES]
        forgotten = max(self.order.count, 1) - len(painted)
        has_cover = any(each.cover for each in [*photos, *painted])
        needs_cover = self.is_article and not has_cover
        painted += [Wanted(0, self.asked, cover=needs_cover and n == 0) for n in range(forgotten)]
        return [*photos, *painted]

    async def pictures(self, wanted: list[Wanted]) -> Pictures:
        photos = [each for each in wanted if each.photo and self.photos[each.photo] != self.behind]
        painted = [each for each in wanted if not each.photo]
        try:
            async with self.work.step("route") as step:
                if not photos and not painted and not (self.is_article and self.photos):
                    route(self.order, replace(self.means, photos=0))
                rules = await PictureRules.of(self.work, self.brief, self.contract, self.order)
                if self.order.task == "redraw" and photos:
                    await self._redrawn(photos, rules)
                else:
                    await self._kept(photos, rules)
                    await self._generated(painted, rules)
                routes = dict.fromkeys(spec.route for specs in self.made.by_section.values() for spec in specs)
                strictness = f"strict: “{self.order.strict}”" if self.order.strict else "not strict"
                step.decision = f"{', '.join(routes) or 'no route'}; {strictness}"
        except BadInput as error:
            if type(error) is not BadInput:
                raise  # the board's trouble, not the photo's
            raise Blocked(str(error), "route") from None
        return replace(self.made, unmet=list(dict.fromkeys(self.made.unmet)))

    async def _kept(self, wanted: list[Wanted], rules: PictureRules) -> None:
        """The photos that keep their own pixels. All pass the gate before any is cut out or shown to a model."""
        if not wanted:
            return
        masks = subjects.masks_of(self.brief, self.behind)
        photos = [self.photos[each.photo or ""] for each in wanted]
        async with self.work.step("source_identity") as step:
            if self.behind:
                await photo_of(self.work, self.behind)
            specs = [await self._routed(photo, masks.get(photo), rules) for photo in photos]
            step.decision = "the subject is the one in " + ", ".join(photo.name for photo in photos)
        if any(spec.ordered.is_scene for spec in specs):
            await self._require_consent("paint")
        specs = await gather_paid([self._with_places(spec) for spec in specs])
        require_found({spec.photos[0].name: spec.ordered for spec in specs})
        for each, spec in zip(wanted, specs, strict=True):
            if spec.route == "composite" and not await subject_of(self.work, spec.photos[0], spec.mask):
                spec = spec.model_copy(update={"mask": await subjects.cut_out(self.work, spec.photos[0])})
            self._place(each, spec)

    async def _routed(self, photo: File, mask: File | None, rules: PictureRules) -> PictureSpec:
        ordered = self.order.treatment_of(photo.name)
        means = self.means
        if (ordered.backdrop or rules.asked) and not await subject_of(self.work, photo, mask):
            means = replace(means, unmasked=[photo.name])
        treatment = self._ruled(ordered, photo.name, rules, means)
        size = (await photo_of(self.work, photo)).size
        check_inside(photo.name, size, [box for hidden in treatment.edits.hidden for box in hidden.boxes])
        task: Task = "background" if treatment.backdrop else "place"
        chosen = route(PictureOrder(task=task, backdrop=treatment.backdrop, edits=treatment.edits), means)
        on_image = bool(treatment.backdrop and treatment.backdrop.kind == "image")
        if on_image and not self.behind:
            raise Blocked("No image is given to go behind the subject. Name one under `background`.", "route")
        return PictureSpec(
            goal=treatment.description,
            route=chosen,
            photos=[photo],
            mask=mask,
            background=self.behind,
            treatment=treatment,
        )

    async def _with_places(self, spec: PictureSpec) -> PictureSpec:
        if not spec.ordered.edits.hidden and not spec.ordered.edits.shape:
            return spec
        treatment = await located(self.work, await photo_of(self.work, spec.photos[0]), spec.ordered)
        return spec.model_copy(update={"treatment": treatment})

    async def _redrawn(self, wanted: list[Wanted], rules: PictureRules) -> None:
        photos = [self.photos[each.photo or ""] for each in wanted]
        for photo in [*photos, *filter(None, [self.behind])]:
            await photo_of(self.work, photo)
        edits = self.order.treatment_of(photos[0].name).edits
        chosen = route(self.order.model_copy(update={"edits": edits}), self.means)
        treatment = self._ruled(Treatment(edits=edits), None, rules, self.means)
        # The paid steps of these layers come last, when the gate has let the job through.
        if not self.brief.redraw:
            await self._require_consent("redraw")
        self.made.identity = await subjects.identify(self.work, photos, self.contract)
        spec = PictureSpec(goal=self.asked, route=chosen, photos=photos, background=self.behind, treatment=treatment)
        for _ in range(max(self.order.count, 1)):
            self._place(wanted[0], spec)

    async def _generated(self, wanted: list[Wanted], rules: PictureRules) -> None:
        if not wanted:
            return
        try:
            chosen = route(PictureOrder(task="create"), self.means)
            if self.brief.kind != "image":
                await self._require_consent("paint")
        except Blocked as stop:
            if not self.is_article:
                raise
            self.made.unmet.append(f"No picture was made for “{self.order.new_picture}”. {stop}")
            return
        # Beside the brief's own photos, its edits are meant for those.
        treatment = Treatment() if self.brief.images else Treatment(edits=self.order.edits)
        treatment = self._ruled(treatment, None, rules, self.means)
        for each in wanted:
            self._place(each, PictureSpec(goal=each.goal or self.asked, route=chosen, treatment=treatment))

    def _ruled(self, treatment: Treatment, photo: str | None, rules: PictureRules, means: Means) -> Treatment:
        treatment, unmet = rules.applied(treatment, photo, means)
        self.made.unmet += unmet
        if treatment.edits.label:
            font_for(treatment.edits.label, self.contract.language)  # refuses a character that cannot be printed
        return treatment

    async def _require_consent(self, act: Act) -> None:
        if not await agreed(self.work, self.asked, act):
            raise Blocked(_NOT_AGREED[act], "contract")

    def _place(self, wanted: Wanted, spec: PictureSpec) -> None:
        """A cover comes first in the first section, and an article has one at most."""
        first = self.made.by_section.get(0, [])
        cover = wanted.cover and not any(each.cover for each in first)
        placed = self.made.by_section.setdefault(0 if cover else wanted.section, [])
        placed.insert(0 if cover else len(placed), spec.model_copy(update={"caption": wanted.caption, "cover": cover}))
