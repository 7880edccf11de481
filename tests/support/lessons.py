"""A small model-written source, and the ways to put evidence and rules on a board."""

from pathlib import Path

from pressroom_agents.sources.intake import uploaded_brief

REQUEST = "Write a report on the Skarra ferry line."
SOURCE = """# The Skarra ferry line

## Origins

The Skarra ferry line opened in 1952 with a single wooden boat. Island farmers paid for that boat by subscription.
The county took the line over after a winter of storms. A stone pier replaced the old slipway soon afterwards.
Cattle were carried on the open deck until the market closed. The first ticket office is now a museum.

## Fleet

The fleet of the line now has three steel vessels. The newest vessel runs on batteries charged at the pier.
Crews repaint every hull during the quiet months. A spare boat waits in the harbour for emergencies.
Sponsors have their names painted on the funnels. Engineers inspect the engines before each season.
"""


async def finished(press, front="", **files):
    """The id of an accepted job on the source."""
    uploads = {"ferry.md": SOURCE.encode(), **{f"{name}.md": text.encode() for name, text in files.items()}}
    job = await press.submit(uploaded_brief(f"---\n{front}\n---\n{REQUEST}" if front else REQUEST, uploads))
    state = await press.wait(job)
    assert state.outcome == "accepted", (state.ending, (await press.article(job)).problems)
    return job


async def noted(press, note):
    job = await finished(press)
    await press.rework(job, "s1", note=note)
    await press.wait(job)
    return job


async def text_of(press, job):
    return " ".join(section.text.markdown for section in (await press.article(job)).sections)


def feedback(*texts):
    """A file for each text, in the working folder."""
    Path("feedback").mkdir(exist_ok=True)
    paths = [Path("feedback", f"{len(list(Path('feedback').iterdir())) + n}.md") for n in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


async def adopt(press, rule):
    [finding] = (await press.research(feedback(f"{rule}\nFrom Monday.", f"{rule}\nFrom Friday.")))["new"]
    return (await press.adopt(finding))["id"]
