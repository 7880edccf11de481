"""Picture jobs from brief to outcome: the real duties, board and gateway, taking turns in one process."""

import secrets

from blackboard.presence import Lease
from blackboard.view import JobView
from pressroom_agents.models.gateway import Gateway
from pressroom_agents.planner.duty import DUTY as PLANNER
from pressroom_agents.reviewer.duty import DUTY as REVIEWER
from pressroom_agents.runtime import task
from pressroom_agents.runtime.settings import Settings
from pressroom_agents.runtime.submission import submit
from pressroom_agents.runtime.work import Work
from pressroom_agents.visual.duty import DUTY as VISUAL
from pressroom_agents.writer.duty import DUTY as WRITER
from specs.brief import Brief, File, Submission, digest
from specs.events import Claim, Rework
from tests.support.newsroom import Newsroom
from tests.support.photos import opened, photo, saved

PASS = {"same_subject": True, "meets_brief": True, "faults": []}
CUP = saved(photo())


class Press:
    """`answers` are the simulated model's, by reply type: a reply, or a function of the request."""

    def __init__(self, board, server):
        self.board, self.server = board, server
        self.answers = {
            "SourceIdentity": {"subject": "a red hatchback", "features": ["a dent in the left door"]},
            "VisualVerdict": PASS,
            "NotesFollowed": {"faults": []},
        }
        server.answer = self._answer
        server.paint = lambda request: saved(photo(99))
        self.model = {"PRESSROOM_MODEL": "m", "OPENAI_BASE_URL": server.url}
        self.seeing = self.model | {"PRESSROOM_VISION_MODEL": "eyes"}
        self.live = self.model | {"PRESSROOM_LIVE_IMAGES": "1"}

    def reads(self, *terms, kind="image"):
        self.answers["Reading"] = {"kind": kind, "language": "en", "terms": list(terms)}

    async def run(self, request, images=(CUP,), masks=(), env=None, options=None, **agents_env):
        def files(prefix, contents):
            return [File(name=f"{prefix}{n}.png", sha=digest(data)) for n, data in enumerate(contents, 1)]

        brief = Brief(request=request, images=files("photo", images), masks=files("mask", masks), **options or {})
        return await self.submit(
            Submission(brief, {digest(data): data for data in [*images, *masks]}), env, **agents_env
        )

    async def submit(self, submission, env=None, **agents_env):
        self.env = dict.fromkeys(["planner", "writer", "visual", "reviewer"], env or {}) | agents_env
        self.job = await submit(self.board, Settings.load(env or {}), submission)
        return await self.finish()

    async def rework(self, light, note):
        await self.board.apply(self.job, Rework((light,), note))
        return await self.finish()

    async def finish(self):
        while not (state := await self.board.state(self.job)).ending:
            duty, light = next((d, light) for d in (PLANNER, WRITER, VISUAL, REVIEWER) for light in d.tasks(state))
            lease, settings = Lease(self.job, light, secrets.token_hex(4)), Settings.load(self.env[duty.role])
            state = await self.board.apply(self.job, Claim({light: lease.token}))
            work = Work(self.board, state, lease, settings, gateway := Gateway(self.board, settings, duty.role))
            await task.commit(work, await task.attempt(duty, work))
            await gateway.close()
        self.view = JobView(self.board, state)
        article = await self.view.article()
        self.figures = [placed.figure for section in article.sections for placed in section.figures]
        self.pictures = [opened(await self.view.file(figure.image)) for figure in self.figures]
        return article

    def calls(self, name):
        return [request for request in self.server.requests if name in (request.output, request.kind)]

    @property
    def paintings(self):
        return self.calls("edits") + self.calls("generations")

    def _answer(self, request):
        def given(answer):
            return lambda request, usual: answer(request) if callable(answer) else answer

        return Newsroom(**{output: given(answer) for output, answer in self.answers.items()})(request)
