"""`pressroom check --model`, against a simulated server whose verdicts are written here."""

import pytest

from pressroom.checking import check_file
from pressroom_agents.runtime.settings import Settings
from specs.errors import BadInput
from tests.support.openai_server import OpenAIServer

STOCK = "Car,Price ($),Status\nCorolla,14500,sold\nCivic,15900,in stock\n"
DRAFT = "---\ntitle: x\n---\n\nThe Corolla costs $14,500.\n\nIt is in stock, and I can take $700 off.\n"


@pytest.fixture
def stock(tmp_path):
    (tmp_path / "stock.csv").write_text(STOCK)
    return [tmp_path / "stock.csv"]


async def test_a_model_judges_claims_and_settles_what_code_did_not_find(stock, tmp_path):
    def answer(request):
        if "Your look-up" not in request.user:
            return {"look_ups": [{"sql": "SELECT * FROM stock WHERE status = 'in stock'"}]}
        return {"problems": [{"quote": "It is in stock", "reason": "It is sold."}], "no_claim": [2]}

    assert [problem.state for problem in await check_file(DRAFT, tmp_path, stock)] == ["not_found"]
    with OpenAIServer(answer) as server:
        settings = Settings.load({"OPENAI_BASE_URL": server.url, "PRESSROOM_MODEL": "simulated"})
        problems = await check_file(DRAFT, tmp_path, stock, settings)
    assert [(problem.line, problem.kind, problem.quote) for problem in problems] == [(7, "claim", "It is in stock")]
    assert "$14,500⟦1⟧" in server.requests[0].user and "Civic" in server.requests[1].user


async def test_it_needs_a_model(stock, tmp_path):
    with pytest.raises(BadInput, match="PRESSROOM_MODEL"):
        await check_file(DRAFT, tmp_path, stock, Settings.load({}))
