"""Agents and a person act in random orders, with crashes and late work."""

import random
from contextlib import suppress

import pytest

from specs import events
from specs.errors import BadInput
from specs.events import Shape
from specs.lights import kind_of, section_of
from specs.state import Ending
from specs.transition import Stale
from tests.support.job import CHART, DIAGRAM, TEXT, Job

SHAPES = [TEXT, CHART, DIAGRAM, Shape(True, (False, True)), Shape(False, (False,))]


class World(Job):
    def __init__(self, seed):
        self.chance = random.Random(seed)
        super().__init__(hold=self.chance.random() < 0.2)
        self.in_flight = []  # (light, token, the state that its agent read), however stale
        self.drawn_from = {}  # figure -> the revision of the text that it shows
        self.touched = set()  # sections that anyone has had a reason to change since they were written

    def start(self):
        if ready := [light for light in self.lights if self.state.ready(light)]:
            light = self.chance.choice(ready)
            if light == "review":
                assert self.not_done().keys() == {"review"}
            self.in_flight.append((light, self.claim(light), self.state))
        return bool(ready)

    def end(self, kindly=False):
        light, token, read = self.in_flight.pop(self.chance.randrange(len(self.in_flight)))
        event, before = self._result(light, token, read, kindly), self.state
        try:
            self.apply(event)
        except Stale:
            return
        if isinstance(event, events.Commit) and kind_of(light) == "figure":
            self.drawn_from[light] = read.slot(f"text:{section_of(light)}").revision
        if isinstance(event, events.Commit) and before.slot(light).revision:
            assert section_of(light) in self.touched, f"{light} was redone for no reason"
        if isinstance(event, events.Leased) and not isinstance(event, events.Halt | events.Release | events.Wait):
            answered = [note.text for note in before.slot(light).open_notes]
            assert answered == [note.text for note in read.slot(light).open_notes], "a note was answered unread"

    def _result(self, light, token, read, kindly):
        roll, pick = 1 if kindly else self.chance.random(), self.chance.choice
        if roll < 0.05:
            return events.Halt(light, token, Ending(pick(["failed", "blocked"])), at_once=roll < 0.02)
        if roll < 0.1:
            return events.Release(light, token)
        match kind_of(light):
            case "plan":
                order = [s for s in read.order if self.chance.random() < 0.8] + read.new_section_ids(1)
                self.chance.shuffle(order)
                changed = [s for s in order if s not in read.order or self.chance.random() < 0.3]
                self.touched |= set(changed) & set(read.order)
                return events.CommitPlan(light, token, tuple(order), {s: pick([*SHAPES, None]) for s in changed})
            case "spec":
                return events.CommitSpec(light, token, pick(SHAPES))
            case "review":
                rejected = [pick(read.inputs(light))] if roll < 0.7 else []
                self.touched |= set(map(section_of, rejected))
                passed = tuple(other for other in read.inputs(light) if other not in rejected)
                return events.CommitReview(light, token, passed, tuple((other, token) for other in rejected))
            case "figure" if roll < 0.4 and read.slot(light).from_text:
                self.touched.add(section_of(light))
                return events.Wait(light, token, token)
        return events.Commit(light, token)

    def meddle(self):
        light = self.chance.choice([light for light in self.lights if light != "review"])
        choices = [
            events.Rework((light,), str(self.chance.random())),
            events.Cancel(),
            events.Retry(),
            events.Approve(),
        ]
        if kind_of(light) == "text":
            choices.append(events.Edit(light, self.state.slot(light).revision))
        event = self.chance.choice(choices)
        with suppress(BadInput):
            self.apply(event)
            if isinstance(event, events.Rework | events.Edit):
                self.touched.add(section_of(light))

    def check(self):
        state = self.state
        assert state.leases.keys() == {light for light, status in self.lights.items() if status == "working"}
        assert not (state.ending and state.leases)
        assert not any(status == "done" and state.slot(light).open_notes for light, status in self.lights.items())
        if state.outcome == "accepted":
            assert not self.not_done()
            for light in state.inputs("review"):
                assert state.slot(light).passed == state.slot(light).revision > 0
                if state.slot(light).from_text:
                    assert self.drawn_from[light] == state.slot(f"text:{section_of(light)}").revision


@pytest.mark.parametrize("batch", range(4))
def test_the_review_is_never_early_no_job_sticks_and_untouched_sections_never_change(batch):
    outcomes = set()
    for seed in range(batch * 250, batch * 250 + 250):
        world = World(seed)
        for _ in range(world.chance.randrange(120)):
            roll = world.chance.random()
            if roll < 0.45:
                world.start()
            elif roll < 0.85 and world.in_flight:
                world.end()
            elif roll < 0.92 and world.state.leases:
                world.expire(world.chance.choice(sorted(world.state.leases)))
            elif roll >= 0.92:
                world.meddle()
            world.check()
        for _ in range(500):
            if world.in_flight:
                world.end(kindly=True)
            elif not world.start():
                break
            world.check()
        assert world.state.settled, f"seed {seed} is stuck at {world.not_done()}"
        outcomes.add(world.state.outcome)
    assert {"accepted", "failed", "cancelled"} <= outcomes
