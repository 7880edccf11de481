import time

import pytest

from pressroom.web.access import Access, public_url
from pressroom.web.token import SESSION_SECONDS, Token
from specs.errors import BadInput

TOKEN = Token.chosen("0123456789abcdefghijklmn")


@pytest.mark.parametrize("secret", ["short", "a" * 40, "correct horse battery staple", "密碼" * 4 + "0123456789abcdef"])
def test_a_token_that_is_weak_or_cannot_be_sent_is_refused(secret):
    with pytest.raises(BadInput, match="PRESSROOM_TOKEN"):
        Token.chosen(secret)


def test_a_session_ends_with_time_and_with_its_token(monkeypatch):
    session = TOKEN.new_session()
    assert TOKEN.admits(session) and not Token.chosen("nmlkjihgfedcba9876543210").admits(session)
    assert not TOKEN.admits(f"9{session}")
    later = time.time() + SESSION_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert not TOKEN.admits(session)


def test_a_kept_token_is_shown_once_and_deleting_its_file_makes_another(tmp_path):
    token, secret = Token.kept(path := tmp_path / "new/web-token")
    assert token.matches(secret) and Token.kept(path) == (token, None)
    path.unlink()
    assert not Token.kept(path)[0].matches(secret)


@pytest.mark.parametrize(
    ("host", "open", "guarded"),
    [
        ("localhost:8000", True, True),
        ("[::1]:8000", True, True),
        ("192.0.2.7:8000", False, True),
        ("Press.Example", False, True),
        ("127.0.0.1.other.example", False, False),
        ("[", False, False),
        ("", False, False),
    ],
)
def test_the_names_that_a_server_answers_to(host, open, guarded):
    assert Access("127.0.0.1").answers_to(host) == open
    assert Access("0.0.0.0", "https://press.example", TOKEN).answers_to(host) == guarded


def test_the_public_address_is_ours_or_else_renders_and_has_no_path():
    render = {"RENDER_EXTERNAL_URL": "https://a.example"}
    assert public_url(render) == "https://a.example"
    assert public_url(render | {"PRESSROOM_PUBLIC_URL": "https://B.example/"}) == "https://b.example"
    for url in ("b.example", "https://b.example/press"):
        with pytest.raises(BadInput):
            public_url({"PRESSROOM_PUBLIC_URL": url})
