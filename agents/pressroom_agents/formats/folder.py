"""A job's folder: article.md, article.html, figures/ and report.json."""

import json
from collections.abc import Mapping
from pathlib import Path

from pressroom_agents.figures.values import values_csv
from pressroom_agents.formats.edition import Edition, has_content
from pressroom_agents.formats.files import write_files
from pressroom_agents.formats.markdown import Markdown
from pressroom_agents.formats.page import page
from pressroom_agents.formats.report import edition_report
from specs.article import Article


def write_folder(article: Article, images: Mapping[str, bytes], path: Path) -> list[Path]:
    """Returns the copies that were kept of files that someone had edited."""
    edition, files = Edition(article), {}
    if has_content(article):
        files = figure_files(edition, images, "figures/")
        files["article.md"] = Markdown(edition, lambda plate: plate.placed.file).document().encode()
        files["article.html"] = page(edition, images)
    # Last, so that whoever waits for the report finds everything that it names.
    files["report.json"] = (json.dumps(edition_report(edition), ensure_ascii=False, indent=2) + "\n").encode()
    return write_files(path, files, ours=("article.md", "article.html", "figures/*"))


def figure_files(edition: Edition, images: Mapping[str, bytes], prefix: str) -> dict[str, bytes]:
    """Each figure, and beside each chart its values."""
    files = {}
    for plate in edition.plates:
        figure = plate.placed.figure
        files[prefix + plate.name] = images[figure.image]
        if figure.chart:
            files[prefix + plate.name.removesuffix(".png") + ".csv"] = values_csv(figure.chart)
    return files
