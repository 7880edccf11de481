"""An article in the format and the place that a user asks for."""

from collections.abc import Mapping
from glob import escape
from pathlib import Path
from urllib.parse import quote

from pressroom_agents.formats.edition import Edition, has_content
from pressroom_agents.formats.files import write_files
from pressroom_agents.formats.folder import figure_files
from pressroom_agents.formats.markdown import Markdown
from pressroom_agents.formats.page import page
from pressroom_agents.formats.sites import hugo, jekyll, jekyll_assets
from pressroom_agents.formats.text import plain_text
from specs.article import Article
from specs.errors import BadInput
from specs.names import Citations

_SUFFIXES = {"markdown": ".md", "html": ".html", "docx": ".docx", "pdf": ".pdf", "text": ".txt"}
FORMATS = (*_SUFFIXES, "hugo", "jekyll")
_HUGO_SITE = ("hugo.*", "config.toml", "config.y*ml", "config/_default")


def export(
    article: Article, images: Mapping[str, bytes], format: str, out: Path, citations: Citations | None = None
) -> list[Path]:
    """Returns the main file, then its figures, then the copies kept of any files that someone had edited."""
    if format not in FORMATS:
        raise BadInput(f"There is no format {format!r}. Choose one of {', '.join(FORMATS)}.")
    if not has_content(article):
        why = f": {article.reason}" if article.reason else f". See `pressroom status {article.job}`."
        raise BadInput(f"Job {article.job} has no article to export{why}")
    edition = Edition(article, "none" if format == "text" else citations)
    ours: list[str] = []
    if format == "hugo":
        if any(any(out.glob(pattern)) for pattern in _HUGO_SITE):
            # A rework may change the title, and the post must not appear twice.
            posts = out / "content" / "posts"
            out = next(posts.glob(f"*-{escape(article.job)}"), posts / edition.slug)
        folder, files, ours = out, hugo(edition, images), ["figures/*"]
    elif format == "jekyll":
        folder, files = out, jekyll(edition, images, out)
        ours = [escape(jekyll_assets(edition)) + "*", f"_posts/*-{escape(article.job)}.md"]
    else:
        if out.is_dir() or not (out.suffix or out.exists()):
            out /= "article" + _SUFFIXES[format]
        elif out.exists() and not out.is_file():
            raise BadInput(f"{out} is not an ordinary file. Give --out a file or a folder.")
        folder, files = out.parent, {}
        figures = "figures/" if out.stem == "article" else f"{out.stem}-figures/"
        if format == "markdown":
            files, ours = figure_files(edition, images, figures), [escape(figures) + "*"]
        files[out.name] = _document(edition, images, format, figures)
    copies = write_files(folder, files, ours)
    *figure_names, main = files
    return [folder / name for name in (main, *figure_names)] + copies


def _document(edition: Edition, images: Mapping[str, bytes], format: str, figures: str) -> bytes:
    if format == "pdf":
        from pressroom_agents.formats.pdf import pdf

        return pdf(edition, images)
    if format == "docx":
        from pressroom_agents.formats.docx import docx

        return docx(edition, images)
    if format == "markdown":
        return Markdown(edition, lambda plate: quote(figures + plate.name)).document().encode()
    return page(edition, images) if format == "html" else plain_text(edition).encode()
