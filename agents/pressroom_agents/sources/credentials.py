"""Keys and passwords, which never become facts: files that hold them, and their syntax inside other files."""

import re

REMOVED = "[credential removed]"

_FILE = re.compile(
    r"(?i)(?:(?:.*[-_.])?(?:credentials?|secrets?)|client_secret.*|service[-_]?account.*|tokens?|api[-_]?keys?|auth)"
    r"\.(?:json|ya?ml|toml|ini|cfg|conf|properties|xml)"
    r"|(?:credentials|secrets?|passwords?|token|api[-_]?keys?)(?:\.txt)?|.*accesskeys\.csv"
    r"|id_(?:rsa|dsa|ecdsa|ed25519)|\.env(?:\..*)?|\.(?:netrc|npmrc|pypirc|pgpass)|.*\.(?:env|pem|p12|pfx|jks|tfvars)"
)
# Shapes that their issuers made recognisable, so they are credentials wherever they stand.
_ISSUED = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[^-]|-(?!----))*(?:-----END [A-Z ]{0,50}-----)?"
    r"|(?<![\w-])(?:sk-(?=[\w-]{0,40}\d)[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|gh[pousr]_\w{30,}|github_pat_\w{30,}"
    r"|glpat-[\w-]{20,}|xox[abeprs]-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{35}|(?:hf|npm)_[A-Za-z0-9]{30,}"
    r"|tvly-[\w-]{20,}|eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,})"
    r"|(?<=hooks\.slack\.com/services/)[\w/]{20,}|(?<=Bearer )(?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{20,}",
    re.ASCII,
)
_IN_ADDRESS = re.compile(r"(://[^\s:/@]{0,100}:)(?![$<{%])[^\s/@]{1,200}(?=@)")
_NAME = (
    r"(?:pass(?:word|wd|phrase)|pwd|(?<![a-z])pass|secret|token"
    r"|(?:api|access|secret|private|account|signing|encryption|licen[cs]e)[-_ ]?key|密碼)"
)
_KEY = re.compile(rf"(?i){_NAME}$")
_ASSIGNED = rf"""(?i)(?P<key>{_NAME}["']?\]?(?:: ?\w+ (?==))?[ \t]*(?::=|=>|[:=>])[ \t]*"""
_QUOTED = re.compile(_ASSIGNED + r"""(?P<quote>["'`]))(?P<value>(?:(?!(?P=quote))[^\n])+)(?=(?P=quote))""")
_BARE = re.compile(_ASSIGNED + r""")(?P<value>[^\s"'`<>=][^\s<]*)""")
_STAND_IN = re.compile(r"(?i)[$<{%\[|!].*|true|false|null|none|yes|no")
_SHORTEST_TOKEN = 12


def is_credential_file(name: str) -> bool:
    return bool(_FILE.fullmatch(name))


def names_credential(key: str) -> bool:
    return bool(_KEY.search(key))


def is_credential(key: str, value: str) -> bool:
    """Whether a value under this key is a secret. A "token" is as often a word of a parser, and that is short."""
    if not names_credential(key) or not value or _STAND_IN.fullmatch(value):
        return False
    return not key.lower().endswith(("token", "pass")) or (len(value) >= _SHORTEST_TOKEN and " " not in value)


def without_issued(text: str) -> str:
    """For prose. The lines keep their numbers."""
    text = _ISSUED.sub(lambda found: REMOVED + "\n" * found[0].count("\n"), text)
    return _IN_ADDRESS.sub(rf"\1{REMOVED}", text)


def without_assigned(code: str, *, bare: bool) -> str:
    """For code. `bare` is for languages whose strings need no quotes; in the others a bare word names a variable."""

    def replaced(found: re.Match[str]) -> str:
        key = re.split(r"""["'\]:=>]""", found["key"])[0].strip()
        return found["key"] + REMOVED if is_credential(key, found["value"]) else found[0]

    code = _QUOTED.sub(replaced, without_issued(code))
    return _BARE.sub(replaced, code) if bare else code
