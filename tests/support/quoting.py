"""The quote engine from brief to checked article, with no board."""

from dataclasses import dataclass

from pressroom_agents.checks.article import check_article
from pressroom_agents.markdown.markup import strip_citations
from pressroom_agents.planner.contract.without_model import settle
from pressroom_agents.quote.planning.engine import outline
from pressroom_agents.quote.writing.engine import compose
from pressroom_agents.runtime.outline import Assignment, Outline
from pressroom_agents.sources.intake import load_brief, uploaded_brief
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.read import read
from specs.article import Article, Section
from specs.state import Note


@dataclass
class Quoted:
    assignment: Assignment
    outline: Outline

    @property
    def specs(self):
        return {f"s{n}": draft.spec for n, draft in enumerate(self.outline.sections, 1)}

    @property
    def headings(self):
        return [spec.heading for spec in self.specs.values()]

    def text(self, heading, *notes, author="person"):
        spec = next(spec for spec in self.specs.values() if spec.heading == heading)
        taken = {fact.id for other in self.specs.values() if other is not spec for fact in other.facts}
        sent = [Note(note, author) for note in notes]
        return compose(spec, self.assignment.contract, sent, taken, self.assignment.library)

    def read(self, heading, *notes):
        return strip_citations(self.text(heading, *notes).markdown)

    @property
    def whole(self):
        return "\n\n".join(map(self.read, self.headings))

    @property
    def problems(self):
        contract = self.assignment.contract
        sections = [
            Section(id=id, heading=s.heading, spec=s, text=self.text(s.heading)) for id, s in self.specs.items()
        ]
        about = {"title": self.outline.title, "language": contract.language, "kind": contract.kind}
        return check_article(Article(job="j", engine="quote", created=0, sections=sections, **about), contract)


def quoted(request, sources):
    return _planned(uploaded_brief(request, {name: text.encode() for name, text in sources.items()}))


def quoted_file(path=None, **options):
    return _planned(load_brief(path, **options))


def _planned(submission):
    library = Library(read(file.name, submission.files[file.sha]) for file in submission.brief.sources)
    assignment = Assignment(settle(submission.brief), library)
    return Quoted(assignment, outline(assignment))
