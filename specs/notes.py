"""What becomes of a person's note: it is handed on to those who must follow it, or refused and the job put back."""

from specs import events, moves, requests
from specs.lights import NOTE, PLAN
from specs.state import JobState, Note, Refusal, Slot, Snapshot


def remember(before: JobState, state: JobState, event: events.Request) -> None:
    """Only a job at rest can be put back, and only until a person's next step, which must not be lost with it."""
    state.refused, state.before_note = (), None
    if isinstance(event, events.Rework) and before.settled:
        state.before_note = Snapshot(
            event.note, before.lights, before.slots, before.order, before.rounds, before.ending
        )


def forward(state: JobState, event: events.Forward) -> None:
    outdated = state.slot(PLAN).revision != event.plan or state.lights[PLAN] not in ("done", "waiting")
    if outdated or not set(event.lights) <= state.lights.keys():
        moves.make_due(state, NOTE)
        return
    if event.amended:
        moves.add_revision(state, PLAN)
    requests.send_note(state, event.lights, Note(_take_unread(state), "person"))


def refuse(state: JobState, event: events.Refuse) -> bool:
    """False if there is no note to take back."""
    if snapshot := state.before_note:
        state.refused = (Refusal(snapshot.note, event.reason),)
        _put_back(state, snapshot)
        return True
    if event.light == NOTE:
        state.refused += (Refusal(_take_unread(state), event.reason),)
        return True
    slot = state.slot(event.light)
    withdrawn = [note for note in slot.open_notes if note.author == "person"]
    if not withdrawn:
        return False
    state.refused += tuple(Refusal(note.text, event.reason) for note in withdrawn)
    moves.amend(state, event.light, notes=tuple(note for note in slot.notes if note not in withdrawn))
    moves.make_due(state, event.light)
    return True


def _take_unread(state: JobState) -> str:
    oldest, *rest = state.slot(NOTE).notes
    moves.amend(state, NOTE, notes=tuple(rest))
    moves.make_due(state, NOTE)
    if not rest:
        moves.remove(state, NOTE)
    return oldest.text


def _put_back(state: JobState, snapshot: Snapshot) -> None:
    # The lights that the note brought keep an empty slot, so that no section id is used twice.
    state.slots = dict.fromkeys(state.slots, Slot()) | snapshot.slots
    state.lights, state.leases, state.expired = dict(snapshot.lights), {}, frozenset()
    state.order, state.rounds, state.ending = snapshot.order, snapshot.rounds, snapshot.ending
