"""Commands for work by hand."""

import difflib
import time
from argparse import Namespace
from dataclasses import asdict

import yaml
from pydantic import ValidationError

from pressroom.api import Pressroom
from pressroom.cli.following import finish
from pressroom.cli.output import result, say
from pressroom.cli.text_file import read_text
from pressroom.outlines import Outline
from specs.errors import BadInput
from specs.lights import text_light
from specs.text import Text


def _light(name: str) -> str:
    return name if ":" in name or name == "plan" else text_light(name)


async def outline(options: Namespace) -> int:
    async with Pressroom() as press:
        if not options.file:
            current = (await press.outline(options.job)).model_dump()
            result(options.json, current, yaml.safe_dump(current, allow_unicode=True, sort_keys=False).rstrip())
            return 0
        try:
            edited = Outline.model_validate(yaml.safe_load(read_text(options.file)))
        except (yaml.YAMLError, ValidationError) as error:
            raise BadInput(f"{options.file} is not an outline as `pressroom outline` prints it: {error}") from None
        await press.edit_outline(options.job, edited, discard=options.discard)
        if (await press.board.state(options.job)).held:
            say(f"Saved. `pressroom approve {options.job}` has it written.")
            return 0
        return await finish(press, options)


async def approve(options: Namespace) -> int:
    async with Pressroom() as press:
        await press.approve(options.job)
        return await finish(press, options)


async def edit(options: Namespace) -> int:
    async with Pressroom() as press:
        if options.file:
            markdown = read_text(options.file)
            await press.edit_text(options.job, options.section, markdown, options.against, discard=options.discard)
            return await finish(press, options)
        text = await (await press.view(options.job)).text(options.section)
        result(options.json, text.model_dump(), text.markdown)
        return 0


async def revisions(options: Namespace) -> None:
    light = _light(options.light)
    async with Pressroom() as press:
        if not options.diff:
            found = await press.revisions(options.job, light)
            rows = [
                f"{r.number:>3}  {time.strftime('%Y-%m-%d %H:%M', time.localtime(r.at))}  {r.author}" for r in found
            ]
            result(options.json, list(map(asdict, found)), "\n".join(rows))
            return
        pair = [await press.revision(options.job, light, number) for number in options.diff]
    old, new = ((work.markdown if isinstance(work, Text) else work.model_dump_json(indent=1)) for work in pair)
    names = [f"{light}@{number}" for number in options.diff]
    diff = "\n".join(difflib.unified_diff(old.splitlines(), new.splitlines(), names[0], names[1], lineterm=""))
    result(options.json, {"diff": diff}, diff)


async def restore(options: Namespace) -> int:
    async with Pressroom() as press:
        await press.restore(
            options.job, _light(options.light), options.revision, revision=options.against, discard=options.discard
        )
        return await finish(press, options)


async def remove(options: Namespace) -> int:
    async with Pressroom() as press:
        await press.remove_figure(options.job, options.light, revision=options.against, discard=options.discard)
        return await finish(press, options)
