"""The straight lines that are drawn on a PDF page."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pressroom_agents.sources.readers.print.boxes import Rule, Rules

Edges = tuple[float, float, float, float]  # left, bottom, right, top

_THICKEST = 4  # points
_SHORTEST = 5
_JOINS = 2.5  # pieces of one rule lie this close
_MOST_OBJECTS = 20_000  # more is a drawing
_MOST_SEGMENTS = 2000
_DEEPEST_FORM = 4


def rules_of(page: pdfium.PdfPage, upright: pdfium.PdfMatrix) -> Rules:
    level, standing = [], []
    count = raw.FPDFPage_CountObjects(page.raw)
    for left, bottom, right, top in _strokes(lambda index: raw.FPDFPage_GetObject(page.raw, index), count, upright, 0):
        if top - bottom < _THICKEST and right - left > _SHORTEST:
            level.append(Rule((top + bottom) / 2, left, right))
        elif right - left < _THICKEST and top - bottom > _SHORTEST:
            standing.append(Rule((left + right) / 2, bottom, top))
    return Rules(_joined(level), _joined(standing))


def _strokes(nth: Callable[[int], object], count: int, outer: pdfium.PdfMatrix, depth: int) -> Iterator[Edges]:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for thing in map(nth, range(min(count, _MOST_OBJECTS))):
        kind = raw.FPDFPageObj_GetType(thing)
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            inner, matrix = raw.FPDFFormObj_CountObjects(thing), _matrix(thing).multiply(outer)
            yield from _strokes(partial(raw.FPDFFormObj_GetObject, thing), inner, matrix, depth + 1)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPageObj_GetBounds(thing, left, bottom, right, top)
            if min(right.value - left.value, top.value - bottom.value) < _THICKEST:
                yield outer.on_rect(left.value, bottom.value, right.value, top.value)
            else:
                yield from _sides(thing, _matrix(thing).multiply(outer))


def _sides(path: object, matrix: pdfium.PdfMatrix) -> Iterator[Edges]:
    """Those of an outline, or the thin bars that one filled path may hold many of. A cell's shading is no rule."""
    fill, stroked, x, y = ctypes.c_int(), ctypes.c_int(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(path, fill, stroked)
    count = raw.FPDFPath_CountSegments(path)
    if count > _MOST_SEGMENTS or (not stroked.value and count <= 5):
        return
    figures: list[list[tuple[float, float]]] = []
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO or not figures:
            figures.append([])
        figures[-1].append(matrix.on_point(x.value, y.value))
    for points in figures:
        for part in pairwise(points) if stroked.value else [points]:
            across, down = zip(*part, strict=True)
            yield min(across), min(down), max(across), max(down)


def _matrix(thing: object) -> pdfium.PdfMatrix:
    found = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(thing, found)
    return pdfium.PdfMatrix.from_raw(found)


def _joined(pieces: list[Rule]) -> list[Rule]:
    """A table's rules are often drawn cell by cell."""
    tracks: list[list[Rule]] = []
    for piece in sorted(pieces):
        if tracks and piece.at - tracks[-1][0].at < _JOINS / 2:
            tracks[-1].append(piece)
        else:
            tracks.append([piece])
    rules: list[Rule] = []
    for track in tracks:
        at = track[0].at
        for piece in sorted(track, key=lambda piece: piece.start):
            if rules and rules[-1].at == at and piece.start < rules[-1].end + _JOINS:
                rules[-1] = rules[-1]._replace(end=max(piece.end, rules[-1].end))
            else:
                rules.append(piece._replace(at=at))
    return rules
