import pytest

from pressroom_agents.sources.credentials import REMOVED
from pressroom_agents.sources.read import read

FUNCTIONS = "\n\n".join(f"def step_{n}():\n" + "    work()\n" * 5 + "\n    return 1\n" for n in range(30))
KEY = "sk-" + "a1" * 15


@pytest.mark.parametrize(("name", "text"), [("a.py", FUNCTIONS), ("a.md", f"# Steps\n\n```python\n{FUNCTIONS}```")])
def test_code_is_cut_between_definitions_and_cited_by_its_lines(name, text):
    facts, lines = read(name, text.encode()).facts, text.split("\n")
    assert len(facts) == 8
    for fact in facts:
        first, last = map(int, fact.place.removeprefix("lines ").split("–"))
        assert fact.text == "\n".join(["```python", *lines[first - 1 : last], "```"])
        assert lines[first - 1].startswith("def ")
    assert sum(fact.text.count("def ") for fact in facts) == 30


def test_one_endless_line_is_cut_too():
    assert max(len(fact.text) for fact in read("a.js", b"f();" * 5000).facts) < 2100


@pytest.mark.parametrize(
    ("name", "text", "secret"),
    [
        ("a.py", 'DB_PASSWORD: str = "hunter two"', "hunter"),
        ("a.go", 'apiKey := "abcdef"', "abcdef"),
        ("a.yml", "db:\n  password: hunter2\n  port: 5432", "hunter2"),
        ("a.toml", 'url = "postgres://app:hunter2@db/x"', "hunter2"),
        ("Dockerfile", "ENV AUTH_TOKEN=0123456789abcdef", "0123456789"),
        ("a.xml", "<password>hunter2</password>", "hunter2"),
        ("a.json", '{"host": "db", "client_secret": "hunter2"}', "hunter2"),
        ("a.md", f"Use the key {KEY} for now.", KEY),
        ("a.txt", "-----BEGIN RSA PRIVATE KEY-----\nMIIEow\n-----END RSA PRIVATE KEY-----", "MIIEow"),
        ("a.csv", "user,password\nann,hunter2\nbob,letmein\n", "hunter2"),
    ],
)
def test_a_credential_is_in_no_fact_or_cell(name, text, secret):
    stored = read(name, text.encode()).model_dump_json()
    assert secret not in stored and REMOVED in stored


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.py", "token = lexer.next_token_of_input()"),
        ("a.py", 'if token == "identifier": max_tokens = 4096'),
        ("a.py", 'password = os.environ["PASSWORD"]'),
        ("a.yml", "password: ${DB_PASSWORD}"),
    ],
)
def test_code_that_only_speaks_of_credentials_is_kept(name, line):
    assert line in read(name, line.encode()).facts[0].text
