"""What a request's words ask for, whoever read them, and the contract that comes of it once options have won."""

from dataclasses import dataclass

from specs import limits
from specs.brief import Brief
from specs.contract import Contract
from specs.errors import Blocked
from specs.names import Kind, Language
from specs.picture import PictureOrder

_WORDS: dict[Language, dict[Kind, int]] = {
    "en": {"analysis": 800, "fact": 60, "sales": 150, "mixed": 150},
    "zh-TW": {"analysis": 1200, "fact": 100, "sales": 250, "mixed": 250},
}
_WORDS_A_SECTION = {"en": 150, "zh-TW": 220}


@dataclass(frozen=True)
class Asked:
    kind: Kind
    language: Language
    words: int | None = None
    implied: bool = False  # `words` is an estimate for a form such as a tweet, and not the person's own number
    sections: int | list[str] | None = None
    audience: str | None = None
    web: bool = False


def contract_of(brief: Brief, asked: Asked, picture: PictureOrder | None) -> Contract:
    kind = brief.kind or asked.kind
    language = brief.language or asked.language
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
    )
    check_limits(contract)
    return contract


def check_limits(contract: Contract) -> None:
    if contract.words > limits.WORDS:
        raise Blocked(f"The brief asks for {contract.words:,} words. Ask for {limits.WORDS:,} or fewer.", "contract")
    if (contract.section_count or 0) > limits.SECTIONS:
        reason = f"The brief asks for {contract.section_count} sections. Ask for {limits.SECTIONS} or fewer."
        raise Blocked(reason, "contract")
    if contract.picture and (strict := contract.picture.strict) and strict not in contract.request:
        raise Blocked(f"Strict preservation rests on “{strict}”, which this brief does not say.", "contract")


def _default_words(kind: Kind, language: Language, sections: int | None) -> int:
    if kind == "analysis":
        return max(_WORDS[language][kind], _WORDS_A_SECTION[language] * (sections or 0))
    return _WORDS[language].get(kind, 0)
