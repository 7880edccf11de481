"""Each interface on a small input and on ten times as much, in both languages: python -m benchmarks.interfaces [--json]

No model is involved. The small job has 20 pages of generated sources and asks for 1,000 words; the draft to check is
its own article; research is given 100 notes. Figures are seconds, and the tenfold time over the small one.
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx2
from mcp import Client

from benchmarks.reporting import report
from benchmarks.sources import Author
from tests.support.redis_server import free_port, until
from tests.support.studio import Studio

PAGES, WORDS, SECTIONS, NOTES = 20, 1000, 4, 100


def timed(action):
    started = time.perf_counter()
    result = action()
    return time.perf_counter() - started, result


def write_inputs(folder, language, times):
    author = Author(language)
    (folder / "sources").mkdir(parents=True)
    topics = [author.phrase(3) for _ in range(PAGES * times)]
    pages = [f"## {topic}\n\n" + "\n\n".join(author.paragraph() for _ in range(5)) for topic in topics]
    (folder / "sources/notes.md").write_text("\n\n".join(pages))
    (folder / "sources/table.csv").write_text("\n".join('"' + '","'.join(row) + '"' for row in author.rows(50 * times)))
    headings = "".join(f'  - "{topic}"\n' for topic in topics[: SECTIONS * times])
    request = "Summarise the notes." if author.english else "整理這些筆記。"
    front = f"language: {language}\nwords: {WORDS * times}\nsources: sources/\nsections:\n{headings}"
    (folder / "brief.md").write_text(f"---\n{front}---\n{request}")
    (folder / "feedback.md").write_text("\n".join(f"- {author.phrase(8)}" for _ in range(NOTES * times)))


async def fetch_over_mcp(url, job):
    async with Client(f"{url}/mcp") as client:
        started = time.perf_counter()
        assert not (await client.call_tool("fetch", {"job": job})).is_error
        return time.perf_counter() - started


def measure(folder, language, times):
    write_inputs(folder, language, times)
    with Studio(folder) as studio:
        seconds = {}
        seconds["run"], made = timed(lambda: studio.json("run", "brief.md", "--out", "out"))
        job, url = made["job"], f"http://127.0.0.1:{(port := free_port())}"
        studio.start("serve", "--port", port)

        def serving():
            with suppress(httpx2.TransportError):
                return httpx2.get(f"{url}/healthz").is_success and studio.log.count("watching the board") == 4

        until(serving)
        time.sleep(2)
        commands = {
            "check": ["check", "out/article.md", "--source", "sources"],
            "export_pdf": ["export", job, "--to", "pdf", "--out", "a.pdf"],
            "export_docx": ["export", job, "--to", "docx", "--out", "a.docx"],
            "research": ["research", "--evidence", "feedback.md"],
        }
        for name, command in commands.items():
            seconds[name], _ = timed(lambda command=command: studio.run(*command))
        with httpx2.Client(timeout=120) as browser:
            seconds["page"], _ = timed(lambda: browser.get(f"{url}/api/jobs/{job}").raise_for_status())
        seconds["mcp_fetch"] = asyncio.run(fetch_over_mcp(url, job))
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    options, figures = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as scratch:
        for language in ("en", "zh-TW"):
            small, large = (measure(Path(scratch, f"{language}{times}"), language, times) for times in (1, 10))
            for name, seconds in small.items():
                figures |= {f"{name}_{language}_seconds": seconds, f"{name}_{language}_growth": large[name] / seconds}
    report(figures, {name: 10 for name in figures if name.endswith("growth")}, options.json)


if __name__ == "__main__":
    main()
