"""A simulated model that answers every role's prompt with a reply of the shape and length a real one would have.

    OpenAIServer(Newsroom(SectionVerdict=lambda request, usual: {"problems": [...]}))

Its prose is the sources' own lines, then seeded filler up to the length asked.
"""

import random
import re

from pressroom_agents.planner.contract import without_model
from specs.brief import Brief, File

TOPICS = """
    Origins Harbour Fleet Routes Fares Crews Weather Freight Safety Repairs Funding Outlook Islands Tickets Ports Fuel
    Winter Summer Tourism Schools Markets Bridges Signals Pilots Cargo Rescue Docks Tides Lights Charts Engines Hulls
""".split()
WORDS = """
    able area army back band bank base bird boat body book busy calm care case city club coal cold cost crew dark deal
    deep door duty east easy edge face fair farm fast fine firm fish flat food form free fuel gate gear good hall hand
    hard head help hill home hope idea iron keen kind lake land lane late life line list load long mail main mild mind
    near need news open pace park path pier plan port post rail rain road rock role room rope rule safe sail salt sand
    seat ship shop side sign site slow soft task team term tide town trip turn view wall warm wave west wide wind work
    local quiet river shore small steady trade valley window people garden market season stone public harbour service
""".split()


def lines(request):
    """The numbered sources of a prompt."""
    block = request.user.partition("<sources>")[2].partition("</sources>")[0]
    return {int(number): text for number, text in re.findall(r"(?m)^\[(\d+)\] (.*)", block)}


def heading(request):
    """Of the section that a writer or reviewer is asked about."""
    found = re.search(r'(?m)^(?:Write section \d+, |Section |Brief s\d+, )"(.*?)"[,.]', request.user)
    return found[1] if found else ""


def brief(request):
    return request.user.partition("<brief>")[2].partition("</brief>")[0].strip()


def filler(seed, words, marker=""):
    chance, sentences = random.Random(seed), []
    for n in range(max(words // 16, 1)):
        sentences.append(
            " ".join(chance.sample(WORDS, 16)).capitalize() + f".{marker}" + ("\n\n" if n % 5 == 4 else " ")
        )
    return "".join(sentences).strip()


def reading(request):
    """Of the brief. The words that the no-model engine knows stand in for a model's understanding."""
    said = brief(request)
    listed = dict(re.findall(r"(?m)^(Files|Photos): (.*)", request.user))
    files = {key: [File(name=name, sha="0") for name in names.split(", ")] for key, names in listed.items()}
    asked = without_model.read(Brief(request=said, sources=files.get("Files", []), images=files.get("Photos", [])))
    quote, terms = said[:20], []
    if asked.words:
        terms.append({"words": asked.words, "bound": "about", "quote": quote})
    if isinstance(asked.sections, list):
        terms.append({"headings": asked.sections})
    elif asked.sections:
        terms.append({"sections": asked.sections, "quote": quote})
    if asked.web:
        terms.append({"search_web": quote})
    return {"kind": asked.kind, "language": asked.language, "terms": terms}


def _note_reading(request):
    """A note on a section is for its writer, and any other for the planner."""
    section = re.search(r"(?m)^The note on (s\d+)", request.user)
    return {"to": [f"text:{section[1]}" if section else "plan"], "terms": [], "cannot": ""}


def _plan(request):
    asked = re.findall(r"(?m)^- (.*)", request.user.partition("exactly these headings")[2])
    count = len(asked) or int(re.search(r"in (?:exactly|about) (\d+) section", request.user)[1])
    words = int(re.search(r"Plan (\d+) ", request.user)[1]) // count
    tables = [number for number, text in lines(request).items() if text.startswith("TABLE")]
    passages = [number for number in lines(request) if number not in tables]
    charted = tables[:count] if "chart" in brief(request).lower() else []
    sections = [
        {
            "heading": name,
            "goal": f"Explain the {name.lower()} and why they matter",
            "words": words,
            "use": (passages[n::count] or passages[:1]) + charted[n : n + 1],
            **({"search": name} if request.output == "SearchedPlan" else {}),
        }
        for n, name in enumerate(asked or [f"{topic} of the line" for topic in TOPICS[:count]])
    ]
    diagram = {"section": count, "goal": "How a crossing is run"}
    return {
        "title": "How the ferry line works",
        "sections": [s["heading"] for s in sections] if request.output == "SketchedPlan" else sections,
        "charts": [{"section": n + 1, "data": [table], "goal": "The trend by year"} for n, table in enumerate(charted)],
        "diagrams": [diagram] if "diagram" in brief(request).lower() else [],
        "missing": [],
    }


def _goal(request):
    place = int(re.search(r"(?m)^Brief s(\d+)", request.user)[1]) - 1
    passages = [number for number, text in lines(request).items() if not text.startswith("TABLE")]
    use = [passages[place % len(passages)]] if passages else []
    return {"goal": f"Explain {heading(request).lower()} and why they matter", "use": use, "search": ""}


def _revised_section(request):
    words = int(re.search(r'(?m)^Brief s\d+, ".*", of (\d+)', request.user)[1])
    changed = {"heading": heading(request), "goal": "Take another angle", "words": words, "charts": [], "diagrams": []}
    return _goal(request) | changed


def _revised_plan(request):
    kept = [{"keep": id} for id in re.findall(r"(?m)^(s\d+)\. ", request.user)]
    return {"title": "How the ferry line works", "sections": kept, "charts": [], "diagrams": [], "missing": []}


def _text(request):
    """It quotes only lines that stand under a heading like its own, so that no two sections repeat."""
    words = int(re.search(r"(?:about|at most) (\d+) (?:words|Chinese)", request.user)[1])
    name, given = heading(request), lines(request)
    under = re.search(rf"(?m)^# .*\b{re.escape(name.partition(' ')[0])}\b.*\n((?:\[\d+\] .*\n)+)", request.user)
    own = [f"{text}[{n}]" for n, text in re.findall(r"\[(\d+)\] (.*)", under[1])][:3] if name and under else []
    notes = request.user.partition("Notes, which outrank")[2]
    marker = f"[{min(given)}]" if given else ""
    rest = filler(f"{brief(request)}{name}{notes}", words - len(" ".join(own).split()), marker)
    return {"text": " ".join([*own, rest]), "missing": ""}


def _chart(request):
    words = {"title": "The line has grown year by year", "subtitle": "Passengers carried"}
    columns = {"labels": 0, "labels_name": "Year", "values": [{"column": 1, "name": "Passengers"}]}
    return {"mark": "line", "caption": "The climb has been steady from the start.", **words, **columns}


def _diagram(request):
    words = list(dict.fromkeys(re.findall(r"[a-z]{4,}", request.user.partition("<draft>")[2])))
    steps = [f"{words[n].capitalize()} {words[n + 1]}" for n in range(0, 10, 2)]
    boxes = [f"{id}={step}" for id, step in zip("abcde", steps, strict=True)]
    return {"title": "How a crossing is run", "boxes": boxes, "chains": ["a>b>c>d>e"]}


USUAL = {
    "Reading": reading,
    "NoteReading": _note_reading,
    "Consent": lambda request: {"asks": brief(request)[:20], "forbids": ""},
    **dict.fromkeys(["Plan", "SearchedPlan", "SketchedPlan"], _plan),
    "RevisedPlan": _revised_plan,
    "SectionGoal": _goal,
    "RevisedSection": _revised_section,
    "SectionText": _text,
    "TableChart": _chart,
    "Chains": _diagram,
    **dict.fromkeys(["SectionVerdict", "ArticleVerdict"], lambda request: {"problems": []}),
}


class Newsroom:
    """An override gets the request and the usual reply (None if there is none), and may return None to keep it."""

    def __init__(self, **overrides):
        self.overrides = overrides

    def __call__(self, request):
        usual = USUAL[request.output](request) if request.output in USUAL else None
        override = self.overrides.get(request.output)
        changed = override(request, usual) if override else None
        return usual if changed is None else changed
