"""`pressroom check`."""

from argparse import Namespace
from pathlib import Path

from pressroom import checking
from pressroom.cli.output import result
from pressroom.cli.text_file import read_text


async def check(options: Namespace) -> int:
    problems = checking.check_file(read_text(options.draft), options.draft, [Path(source) for source in options.source])
    lines = []
    for problem in problems:
        lines.append(f"{options.draft}:{problem.line or 1}: {problem.kind}: “{problem.quote}”: {problem.reason}")
        lines += [f"    the source says: {problem.source_says}"] if problem.source_says else []
    lines.append(f"{len(problems) or 'No'} problem{'' if len(problems) == 1 else 's'} found.")
    result(options.json, [problem.model_dump(exclude={"light"}) for problem in problems], "\n".join(lines))
    return 1 if problems else 0
