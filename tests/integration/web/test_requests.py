import io
import zipfile

import pytest

from pressroom_agents.formats.export import FORMATS
from specs import limits

PAGE = {"X-Pressroom": "1"}
NOTES = ("files", ("notes.md", b"The ferry sails daily."))


@pytest.mark.parametrize(
    ("fields", "files", "said"),
    [
        ({"brief": ""}, [NOTES], "empty"),
        ({"brief": "---\nsources: kept.md\n---\nWrite."}, [NOTES], "not uploaded"),
        ({"brief": "---\nrules: {folder}/kept.md\n---\nWrite."}, [NOTES], "not uploaded"),
        ({"brief": "---\nsources: {folder}\n---\nWrite."}, [NOTES], "not uploaded"),
        ({"brief": "Write.", "words": "-3"}, [], "words"),
        ({"brief": "Write."}, [NOTES, NOTES], "Two files"),
        ({"brief": "Write."}, [("files", ("logo.svg", b"<svg/>"))], "not in a format"),
        ({"brief": "Write."}, [("files", ("long.txt", b"x" * 2000))], "long.txt is over"),
    ],
)
async def test_a_bad_brief_starts_no_job(connect, press, tmp_path, monkeypatch, fields, files, said):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    (tmp_path / "kept.md").write_text("A file on the server.")
    fields = fields | {"brief": fields["brief"].format(folder=tmp_path)}
    async with connect() as client:
        reply = await client.post("/api/jobs", data=fields, files=files, headers=PAGE)
    assert reply.status_code == 400 and said in reply.json()["error"]
    assert not (await press.overview())["jobs"]


async def test_the_forms_choices_outrank_the_front_matter(connect, press):
    fields = {"brief": "---\nwords: 90\nlanguage: zh-TW\n---\nWrite.", "words": "200", "language": "", "hold": "true"}
    async with connect() as client:
        job = (await client.post("/api/jobs", data=fields, files=[NOTES], headers=PAGE)).json()["job"]
    brief = await (await press.view(job)).brief()
    assert (brief.words, brief.language, brief.hold, brief.sources[0].name) == (200, "zh-TW", True, "notes.md")


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "rework", b"{", 400),
        ("POST", "rework", b'{"note": 5}', 400),
        ("POST", "rework", b'{"note": "Shorter.", "section": "s9"}', 404),
        ("POST", "publish", b'{"to": "wordpress"}', 400),
        ("POST", "approve", b"", 400),
        ("POST", "problems/p1/waive", b"", 404),
        ("GET", "outline", b"", 404),
        ("GET", "text/s1", b"", 404),
        ("GET", "download/pdf", b"", 400),
        ("GET", "download/exe", b"", 400),
        ("GET", "revisions/brief/1/image", b"", 400),
    ],
)
async def test_what_an_unplanned_job_cannot_do_is_refused_in_one_line(connect, method, path, body, status):
    async with connect() as client:
        job = (await client.post("/api/jobs", data={"brief": "Write."}, headers=PAGE)).json()["job"]
        reply = await client.request(method, f"/api/jobs/{job}/{path}", content=body, headers=PAGE)
    assert reply.status_code == status and "\n" not in reply.json()["error"]


async def test_every_format_downloads_with_its_figures(connect, desk, press, tmp_path, monkeypatch):
    await desk.accepted(job := await desk.begin(tmp_path))
    monkeypatch.setattr(press, "board", desk.board)
    async with connect() as client:
        replies = {format: await client.get(f"/api/jobs/{job}/download/{format}") for format in FORMATS}
    names = {format: reply.headers["Content-Disposition"].split('"')[1] for format, reply in replies.items()}
    assert {name.rpartition(".")[2] for name in names.values()} == {"pdf", "docx", "html", "txt", "zip"}
    assert replies["pdf"].content.startswith(b"%PDF")
    for format in ("markdown", "hugo", "jekyll"):
        packed = zipfile.ZipFile(io.BytesIO(replies[format].content)).namelist()
        assert {"md", "png"} <= {name.rpartition(".")[2] for name in packed} <= {"md", "png", "csv"}
