import pytest

from pressroom_agents.runtime.numbering import Numbering
from specs.fact import Fact

FACT = Fact(id="abc12", source="notes.md", place="line 1", text="Cost and time are the causes.")


@pytest.mark.parametrize(
    "stored", ["There are two causes[^abc12]: cost and time.", "The causes are[^abc12]:\n\n- cost\n- time"]
)
def test_a_citation_before_a_colon_is_a_citation(stored):
    numbering = Numbering([FACT])
    assert numbering.stored(numbering.shown(stored)) == (stored, [FACT])


@pytest.mark.parametrize(
    "written", ["[1]: https://example.com", "Text.\n\n  [^1]: A note.", "See [1](https://example.com).", "`rows[1]`"]
)
def test_a_definition_a_link_and_code_cite_nothing(written):
    assert Numbering([FACT]).stored(written) == (written, [])
