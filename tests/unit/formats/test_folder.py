import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pressroom_agents.formats.folder import write_folder
from pressroom_agents.formats.report import report
from specs.verdict import Problem
from tests.support.articles import IMAGES, ORANGE, article, figure, hostile, section, technical


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*") if path.is_file())


def test_the_folder_holds_what_the_report_names(tmp_path):
    write_folder(technical(), IMAGES, tmp_path)
    assert names(tmp_path) == ["article.html", "article.md", "figures/s1.csv", "figures/s1.png", "report.json"]
    written = json.loads((tmp_path / "report.json").read_text())
    assert written == report(technical())
    assert written["sections"][0]["figures"][0]["file"] == "figures/s1.png"
    assert [citation["fact"] for citation in written["citations"]] == ["a", "b", "code", "row"]


def test_a_cell_that_looks_like_a_formula_is_text_in_the_csv(tmp_path):
    write_folder(hostile(), IMAGES, tmp_path)
    assert "'=1+1" in (tmp_path / "figures/s1.csv").read_text()


def test_a_blocked_job_has_a_report_and_no_article(tmp_path):
    write_folder(technical(), IMAGES, tmp_path)
    write_folder(article(outcome="blocked", layer="route", reason="Set PRESSROOM_MODEL."), {}, tmp_path)
    assert names(tmp_path) == ["report.json"]


def test_reworking_one_section_leaves_the_others_entry_as_it_was():
    second = section("At night.[^a]", "s2", figures=[figure("figure:s2")])
    before = report(article(section("One.[^b][^row]", figures=[figure()]), second))
    after = report(article(section("One."), second))
    assert before["sections"][1] == after["sections"][1]


@pytest.mark.parametrize(
    ("light", "section_id", "role"),
    [("text:s2", "s2", "writer"), ("figure:s1.2", "s1", "visual"), ("plan", None, "planner"), (None, None, None)],
)
def test_a_problem_names_its_section_and_role(light, section_id, role):
    problem = Problem(kind="number", quote="4", reason="Not in the source.", light=light)
    (entry,) = report(article(problems=[problem]))["problems"]
    assert (entry["id"], entry["section"], entry["role"]) == (problem.id, section_id, role)


def test_our_own_files_are_replaced_and_stale_figures_go_without_copies(tmp_path):
    write_folder(technical(), IMAGES, tmp_path)
    (tmp_path / "figures/mine.png").write_bytes(b"mine")
    assert write_folder(article(section("New.")), IMAGES, tmp_path) == []
    assert names(tmp_path) == ["article.html", "article.md", "figures/mine.png", "report.json"]


def test_edited_and_foreign_files_are_kept_as_copies(tmp_path):
    (tmp_path / "article.html").write_text("foreign")
    copies = write_folder(technical(), IMAGES, tmp_path)
    (tmp_path / "article.md").write_text("edited")
    (tmp_path / "figures/s1.png").write_text("retouched")
    copies += write_folder(article(section("New.")), IMAGES, tmp_path)
    assert sorted(copy.read_text() for copy in copies) == ["edited", "foreign", "retouched"]
    assert "New." in (tmp_path / "article.md").read_text()


def test_a_write_that_is_cut_short_leaves_the_old_report_and_is_not_taken_for_an_edit(tmp_path, monkeypatch):
    write_folder(technical(), IMAGES, tmp_path)
    replace = Path.replace

    def full_disk(source, target):
        if target.name == "article.html":
            raise OSError("No space left on device")
        return replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "replace", full_disk)
        write_folder(technical(title="Second"), IMAGES, tmp_path)
    assert json.loads((tmp_path / "report.json").read_text())["title"] == "Electric buses"
    assert write_folder(technical(title="Third"), IMAGES, tmp_path) == []
    assert not list(tmp_path.glob(".*.tmp"))


def test_writers_at_once_leave_one_whole_version(tmp_path):
    versions = [article(section("A.", figures=[figure(image=ORANGE)] * (n % 2)), title=f"V{n}") for n in range(12)]
    with ThreadPoolExecutor(6) as pool:
        assert not any(list(pool.map(lambda version: write_folder(version, IMAGES, tmp_path), versions)))
    written = json.loads((tmp_path / "report.json").read_text())
    assert (tmp_path / "article.md").read_text().startswith(f"# {written['title']}\n")
    assert (tmp_path / "figures/s1.png").exists() == bool(written["sections"][0]["figures"])


def test_modes_follow_the_umask(tmp_path):
    before = os.umask(0)
    try:
        write_folder(technical(), IMAGES, tmp_path / "job")
    finally:
        os.umask(before)
    assert {path.stat().st_mode & 0o777 for path in tmp_path.rglob("*")} == {0o666, 0o777}
