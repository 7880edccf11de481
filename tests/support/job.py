"""A job played event by event, on the pure protocol or (with `apply` replaced) on a board."""

from dataclasses import replace
from itertools import count

from specs import events
from specs.events import Shape
from specs.state import Terms
from specs.transition import new_job, step

TEXT, CHART, DIAGRAM = Shape(True), Shape(True, (False,)), Shape(True, (True,))


class Job:
    def __init__(self, **terms):
        self.state = new_job("j", Terms("model", **terms))
        self._tokens = count()

    @property
    def lights(self):
        return self.state.lights

    def apply(self, event):
        self.state = step(self.state, event)

    def claim(self, light):
        token = f"t{next(self._tokens)}"
        self.apply(events.Claim({light: token}))
        return token

    def expire(self, light):
        self.state = replace(self.state, expired=self.state.expired | {light})

    def do(self, *lights):
        for light in lights:
            self.apply(events.Commit(light, self.claim(light)))

    def plan(self, order=None, **changed):
        self.apply(events.CommitPlan("plan", self.claim("plan"), tuple(order or changed), changed))
        return self

    def specify(self, section, shape):
        self.apply(events.CommitSpec(f"spec:{section}", self.claim(f"spec:{section}"), shape))

    def write_all(self):
        while ready := self.state.ready_for("writer") + self.state.ready_for("visual"):
            self.do(*ready)
        return self

    def review(self, *rejected):
        passed = tuple(light for light in self.state.inputs("review") if light not in rejected)
        self.apply(events.CommitReview("review", self.claim("review"), passed, tuple((r, "no") for r in rejected)))
        return self

    def rework(self, light, note="again"):
        self.apply(events.Rework((light,), note))

    def not_done(self):
        return {light: status for light, status in self.lights.items() if status != "done"}
