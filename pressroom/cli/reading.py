"""Commands that take something from a job: its trace, an export, a post."""

import json
from argparse import Namespace

from pressroom.api import Pressroom
from pressroom.cli.output import result, say, worded
from pressroom.tracing import LayerTrace
from specs.trace import Step


async def trace(options: Namespace) -> None:
    async with Pressroom() as press:
        found = await press.trace(options.job)
    lines = [f"job {found.job} {found.outcome or 'is live'}" + (f" at {found.layer}" if found.layer else "")]
    lines.append(f"{'layer':<17}{'time':>7}{'calls':>7}{'tokens in':>11}{'out':>8}{'cost':>9}  decision")
    for layer in found.layers:
        lines += _layer(layer)
    lines.append(f"{'waiting':<17}{found.waiting:>6.2f}s")
    lines.append(f"{'total':<17}{found.seconds:>6.2f}s{found.calls:>7}")
    result(options.json, found.model_dump(), "\n".join(lines))


def _layer(layer: LayerTrace) -> list[str]:
    cost = "-" if layer.cost is None else f"${layer.cost:.4f}"
    figures = f"{layer.seconds:>6.2f}s{layer.calls:>7}{layer.input_tokens:>11,}{layer.output_tokens:>8,}{cost:>9}"
    notable = [step for step in layer.steps if not step.call or step.call.error]
    steps = [f"  {s.light:<15}{s.seconds:>6.2f}s{'':<37}{_said(s)}" for s in notable]
    return [f"{layer.layer:<17}{figures}  {worded(layer.decision)}", *(steps if len(steps) > 1 else [])]


def _said(step: Step) -> str:
    return worded((step.call and step.call.error) or step.decision)


async def export(options: Namespace) -> None:
    async with Pressroom() as press:
        written = list(map(str, await press.export(options.job, options.to, options.out, citations=options.citations)))
    result(options.json, {"job": options.job, "files": written}, "\n".join(written))


async def publish(options: Namespace) -> None:
    async with Pressroom() as press:
        post = await press.publish(
            options.job,
            options.to,
            live=options.live,
            dry_run=options.dry_run,
            citations=options.citations,
            discard=options.discard,
        )
    for notice in post.notices:
        say(notice, "note")
    fields = post.model_dump()
    text = (
        json.dumps(fields["requests"], ensure_ascii=False, indent=2) if options.dry_run else f"{post.status} {post.url}"
    )
    result(options.json, fields, text)
