"""Every command and option. A handler is named, not imported, so that a command loads only what it uses."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

FORMATS = ("markdown", "html", "docx", "pdf", "hugo", "jekyll", "text")
PLATFORMS = ("wordpress", "devto")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def parser() -> argparse.ArgumentParser:
    main = _Parser(
        prog="pressroom",
        description="Turn a brief and its sources into a checked, illustrated article.",
        epilog="Exit codes: 0 accepted, 1 needs attention or failed, 2 bad input, 3 blocked.",
    )
    commands = main.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(
        name: str, handler: str, about: str, *, job: bool = False, out: bool = False, within: Any = commands
    ) -> argparse.ArgumentParser:
        made: argparse.ArgumentParser = within.add_parser(name, help=about, description=about)
        made.set_defaults(handler=handler)
        made.add_argument("--json", action="store_true", help="print the result as JSON")
        if job:
            made.add_argument("job", metavar="JOB")
        if out:
            made.add_argument("--out", type=Path, metavar="DIR", help="the job's folder (default: outbox/JOB)")
        return made

    def repeated(to: argparse.ArgumentParser, name: str, about: str, required: bool = False) -> None:
        to.add_argument(
            name,
            action="extend",
            nargs="+" if required else 1,
            default=[],
            metavar="PATH",
            required=required,
            help=about,
        )

    for made in (
        command("run", "jobs:run", "start what isn't running, follow the job and write the result", out=True),
        command("submit", "jobs:submit", "queue a brief and print its job id"),
    ):
        made.add_argument("brief", nargs="?", type=Path, metavar="BRIEF", help="a Markdown or text file")
        made.add_argument("--request", metavar="TEXT", help="the brief as text")
        repeated(made, "--source", "a file, folder or URL; may be repeated")
        repeated(made, "--image", "a photo; may be repeated")
        repeated(made, "--rules", "a house style for this job")
        made.add_argument("--shelf", metavar="NAME", help="use the sources on this shelf")
        made.add_argument("--follows", metavar="JOB", help="continue from that job, with its sources and what was said")
        made.add_argument("--each", metavar="TABLE", help="make a job for each row of it that the brief means")
        made.add_argument("--hold", action="store_true", help="stop after planning, until `pressroom approve`")
    command("up", "jobs:up", "run the board and four agents without Docker; watch inbox/ and fill outbox/")

    about = "keep a named set of sources on the board"
    shelf = commands.add_parser("shelf", help=about, description=about).add_subparsers(metavar="ACTION", required=True)
    add = command("add", "shelves:add", "add files, or replace those of the same names", within=shelf)
    command("list", "shelves:show", "show each shelf, and its jobs that are out of date", within=shelf)
    take_off = command("remove", "shelves:remove", "remove those files, or with none the shelf", within=shelf)
    refresh = command("refresh", "shelves:refresh", "bring its outdated jobs up to date", within=shelf)
    for made in (add, take_off, refresh):
        made.add_argument("name", metavar="NAME")
    add.add_argument("paths", nargs="+", metavar="PATH", help="documents, tables and photos, or folders of them")
    add.add_argument("--private", action="store_true", help="readers never see these files named or quoted")
    take_off.add_argument("files", nargs="*", metavar="FILE")

    status = command("status", "status:status", "show the board, or one job's lights")
    status.add_argument("job", nargs="?", metavar="JOB")
    status.add_argument("--watch", action="store_true", help="keep showing changes")
    command("trace", "reading:trace", "show each layer of a job, with its time, calls and decision", job=True)
    command("fetch", "jobs:fetch", "write a job's folder from the board", job=True, out=True)

    rework = command("rework", "jobs:rework", "send a section, or the plan, back with a note", job=True, out=True)
    rework.add_argument("section", nargs="?", metavar="SECTION", help="such as s2, or s2.1 for one figure")
    rework.add_argument("--to", choices=("writer", "visual", "planner"), help="default: the writer of a section")
    rework.add_argument("--note", metavar="TEXT", help="what should change")
    repeated(rework, "--source", "a corrected file, which replaces the source of the same name")
    repeated(rework, "--add-source", "a further file, folder or URL; the sections that it bears on are redone")
    rework.add_argument("--remove-source", action="append", default=[], metavar="NAME", help="a source to do without")
    rework.add_argument("--request", metavar="TEXT", help="the brief in other words; the job is planned afresh")
    translate = command("translate", "jobs:translate", "make a new job in another language", job=True, out=True)
    translate.add_argument("--to", required=True, metavar="LANGUAGE", help="a tag such as de or zh-CN, or a name")
    retry = command(
        "retry", "jobs:retry", "continue a failed, blocked or cancelled job from what is done", job=True, out=True
    )
    retry.add_argument("--with-model", action="store_true", help="plan it afresh with the model that is set now")
    command("cancel", "jobs:cancel", "stop a job and its spending", job=True)
    waive = command("waive", "jobs:waive", "let an open problem stand, on the record", job=True, out=True)
    waive.add_argument("problem", metavar="PROBLEM", help="its id, such as p3f9a1")
    waive.add_argument("--undo", action="store_true", help="take the waiver back")
    command("delete", "jobs:delete", "remove a job, its files and its evidence from the board", job=True)

    outline = command("outline", "editing:outline", "print a job's outline, or replace it", job=True, out=True)
    outline.add_argument("--from", dest="file", type=Path, metavar="FILE", help="the outline as you edited it")
    command("approve", "editing:approve", "let a held job go on to be written", job=True, out=True)
    edit = command("edit", "editing:edit", "print a section's text, or replace it with your own", job=True, out=True)
    edit.add_argument("section", metavar="SECTION")
    edit.add_argument("--from", dest="file", type=Path, metavar="FILE", help="the text as you edited it")
    revisions = command("revisions", "editing:revisions", "list or compare the revisions of a text or figure", job=True)
    restore = command("restore", "editing:restore", "bring back an earlier text or figure", job=True, out=True)
    for made in (revisions, restore):
        made.add_argument("light", metavar="SECTION", help="such as s2 for its text, or figure:s2")
    revisions.add_argument("--diff", nargs=2, type=int, metavar="N", help="compare two revisions of a text")
    restore.add_argument("revision", type=int, metavar="REVISION")
    remove = command("remove", "editing:remove", "take a figure out; `restore` brings it back", job=True, out=True)
    remove.add_argument("light", metavar="FIGURE", help="such as figure:s2")
    for made in (rework, retry, outline, edit, restore, remove):
        made.add_argument("--discard", action="store_true", help="go ahead, though it sets aside a person's work")
    for made in (edit, restore, remove):
        made.add_argument("--against", type=int, metavar="N", help="refuse it unless revision N is still the newest")

    read = command("read", "taken:read", "show the passages and tables that are taken from a file or a folder")
    read.add_argument("path", type=Path, metavar="PATH")
    read.add_argument("--speaker-notes", action="store_true", help="with a deck's speaker's notes")
    read.add_argument("--hidden", action="store_true", help="with hidden sheets, columns, slides, shapes and text")
    check = command("check", "checking:check", "run the reviewer's checks on any draft; exit 1 if they find a problem")
    check.add_argument("draft", type=Path, metavar="DRAFT")
    repeated(check, "--source", "files and folders that the draft must agree with", required=True)
    check.add_argument("--model", action="store_true", help="also ask the configured model, as the reviewer would")
    export = command("export", "reading:export", "write a job in another format", job=True)
    export.add_argument("--to", choices=FORMATS, required=True)
    export.add_argument("--out", type=Path, metavar="PATH", required=True)
    publish = command("publish", "reading:publish", "make or update an accepted job's post, as a draft", job=True)
    publish.add_argument("--to", choices=PLATFORMS, required=True)
    publish.add_argument("--live", action="store_true", help="make it public, or update a post that is")
    publish.add_argument("--discard", action="store_true", help="go ahead, though the post was edited on the platform")
    publish.add_argument("--dry-run", action="store_true", help="show what would be sent")
    for each, usual in ((export, "full"), (publish, "short")):
        each.add_argument("--citations", choices=("none", "short", "full"), help=f"the brief's, or else {usual}")

    research = command("research", "learning:research", "study past work for rules that a person may adopt")
    repeated(research, "--evidence", "old outputs, feedback or images; may be repeated")
    repeated(research, "--rules", "a house style to check findings against")
    command("findings", "learning:findings", "list findings, their evidence and whether each is eligible")
    command("adopt", "learning:adopt", "make an eligible finding a rule").add_argument("id", metavar="ID")
    command("reject", "learning:reject", "take a finding or rule out").add_argument("id", metavar="ID")
    command("pause", "learning:pause", "keep a rule from new jobs for now").add_argument("id", metavar="ID")
    command("reinstate", "learning:reinstate", "undo `pause` or `reject`").add_argument("id", metavar="ID")
    aside = command("set-aside", "learning:set_aside", "stop a piece of evidence from counting against a finding")
    aside.add_argument("id", metavar="ID")
    aside.add_argument("evidence", metavar="EVIDENCE")
    aside.add_argument("--undo", action="store_true", help="count it again")

    serve = command("serve", "serving:serve", "the web page, and MCP at /mcp")
    serve.add_argument("--port", type=int, default=8000, metavar="N")
    serve.add_argument("--host", default="127.0.0.1", help="anything but loopback needs authentication")
    serve.add_argument("--no-agents", action="store_true", help="the agents run elsewhere")
    serve.add_argument("--make-token", action="store_true", help="with no PRESSROOM_TOKEN, make one and show its link")
    command("mcp", "serving:mcp", "MCP over standard input and output")
    command("doctor", "doctor:doctor", "show what is configured, and whether it answers")
    return main
