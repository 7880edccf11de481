"""What a request's words ask for, whoever read them, and the contract that comes of it once options have won."""

from dataclasses import dataclass

from pressroom_agents.language.locale import locale_of, served
from specs import limits
from specs.brief import Brief
from specs.contract import Contract
from specs.errors import Blocked
from specs.names import Engine, Kind, Language
from specs.picture import PictureOrder

ENGLISH_WORDS_A_SECTION = 150


@dataclass(frozen=True)
class Asked:
    kind: Kind
    language: Language
    words: int | None = None
    implied: bool = False  # `words` is an estimate for a form such as a tweet, and not the person's own number
    sections: int | list[str] | None = None
    audience: str | None = None
    web: bool = False


def contract_of(brief: Brief, asked: Asked, picture: PictureOrder | None, engine: Engine) -> Contract:
    kind = brief.kind or asked.kind
    language = served(brief.language or asked.language, engine)
    sections = brief.sections or asked.sections
    count = len(sections) if isinstance(sections, list) else sections
    web = asked.web if brief.web is None else brief.web
    words = brief.words or asked.words or _default_words(kind, language, count)
    contract = Contract(
        request=brief.request,
        kind=kind,
        language=language,
        words=0 if kind == "image" else words,
        words_asked=kind != "image" and bool(brief.words or (asked.words and not asked.implied)),
        headings=sections if isinstance(sections, list) else [],
        section_count=count,
        audience=brief.audience or asked.audience,
        sourced=bool(brief.sources or brief.urls or web),
        web=web,
        picture=picture,
        earlier=brief.earlier,
        row=brief.row.label if brief.row else None,
        remarks=list(filter(None, [locale_of(language).notice])),
    )
    check_limits(contract)
    return contract


def check_limits(contract: Contract) -> None:
    if contract.words > limits.WORDS:
        raise Blocked(f"The brief asks for {contract.words:,} words. Ask for {limits.WORDS:,} or fewer.", "contract")
    if (contract.section_count or 0) > limits.SECTIONS:
        reason = f"The brief asks for {contract.section_count} sections. Ask for {limits.SECTIONS} or fewer."
        raise Blocked(reason, "contract")


def _default_words(kind: Kind, language: Language, sections: int | None) -> int:
    locale = locale_of(language)
    if kind == "analysis":
        return max(locale.default_length[kind], locale.length(ENGLISH_WORDS_A_SECTION) * (sections or 0))
    return locale.default_length.get(kind, 0)
