"""The fact layer: the brief's files and, where it asks for them, pages from the web."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from blackboard.files import Files
from pressroom_agents.runtime.reading import handling_of, library_from
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.library import Library
from specs import limits
from specs.brief import Brief, File, digest
from specs.contract import Contract
from specs.errors import BadInput, Blocked
from specs.section import Plan

if TYPE_CHECKING:
    from pressroom_agents.sources.web import Web

PAGES_A_SEARCH = 6
QUERY_CHARACTERS = 300
GAPS_SEARCHED, PAGES_A_GAP = 3, 3
REASONS_SHOWN = 5


class Gathering:
    """The web is visited for the first plan only, so that a rework rests on the same pages."""

    def __init__(self, work: Work, brief: Brief, plan: Plan | None) -> None:
        self._work, self._brief = work, brief
        self._visited = self._searched = plan is not None
        self.missed: list[str] = list(plan.missed) if plan else []
        self.fetched: list[File] = list(plan.fetched) if plan else []
        self.pages: dict[str, bytes] = {}  # not yet on the board

    async def library(self, contract: Contract | None) -> Library:
        """With no contract yet: what the brief hands in, as its options say that it is to be read."""
        brief = self._brief
        if not self._visited:
            self._visited = True
            await self._fetch(brief.urls)
        if contract and contract.web and not self._searched:
            self._searched = True
            await self._fetch(await self._research())
        handling = handling_of(brief, contract) if contract else brief.handling
        library = await library_from(Files(self._work.board), [*brief.sources, *self.fetched], self.pages, handling)
        wanted = contract and contract.kind != "image" and (brief.sources or brief.urls or contract.web)
        if wanted and not (library.facts or library.tables):
            why = " ".join([*self.missed, *library.notices][:REASONS_SHOWN]) or "The search found nothing."
            raise Blocked(f"No source could be read. {why}", "fact")
        return library

    def is_changed_by(self, contract: Contract) -> bool:
        """Whether the contract asks for other sources than a model saw before there was one."""
        return contract.web or handling_of(self._brief, contract) != self._brief.handling

    async def search_for(self, gaps: Sequence[str]) -> bool:
        """Looks for what the sources lack, where the operator allows. True if that brought new pages."""
        if not (gaps and self._work.settings.search_gaps and self._web().can_search):
            return False
        known = len(self.fetched)
        for gap in gaps[:GAPS_SEARCHED]:
            try:
                await self._fetch(await self._search(f"{self._work.state.terms.title} {gap}", PAGES_A_GAP))
            except BadInput as error:
                self.missed.append(str(error))
        return len(self.fetched) > known

    async def _research(self) -> list[str]:
        if not self._web().can_search:
            raise Blocked("The brief asks for web research. Set PRESSROOM_SEARXNG_URL or TAVILY_API_KEY.", "fact")
        return await self._search(" ".join(self._brief.request.replace("#", "").split()), PAGES_A_SEARCH)

    async def _search(self, query: str, limit: int) -> list[str]:
        results = await self._web().search(query[:QUERY_CHARACTERS], limit)
        self.missed += [remark for remark in results.remarks if remark not in self.missed]
        return results.urls

    async def _fetch(self, urls: Sequence[str]) -> None:
        at_once = asyncio.Semaphore(PAGES_A_SEARCH)

        async def page(url: str) -> File | None:
            try:
                async with at_once:
                    name, data = await self._web().fetch(url)
                if sum(map(len, self.pages.values())) + len(data) > limits.JOB_BYTES:
                    raise BadInput(f"{url} was left out: the job's pages are over {limits.JOB_BYTES // limits.MB} MB.")
            except BadInput as error:
                self.missed.append(str(error))
                return None
            self.pages[digest(data)] = data
            return File(name=name, sha=digest(data))

        for file in await asyncio.gather(*map(page, dict.fromkeys(urls))):
            if file and all(file.sha != known.sha and file.name != known.name for known in self.fetched):
                self.fetched.append(file)

    def _web(self) -> "Web":
        from pressroom_agents.sources.web import Web

        settings = self._work.settings
        return Web(settings.searxng_url, settings.tavily_key, settings.tavily_url, settings.allow_private_urls)
