"""The template as a PDF, tiled over pages that overlap."""

from collections.abc import Iterable
from itertools import product
from math import ceil

from fpdf import FPDF

from cribpi.workshop.face import Face, Paper, Segment, Text, scale_bar

EDGE = 12  # that printers cannot reach
FOOT = 14
OVERLAP = 20
_POINTS_A_MM = 72 / 25.4


def write_pdf(face: Face, paper: Paper) -> bytes:
    pdf = FPDF("landscape", "mm", paper)
    pdf.set_title("cribpi drilling template")
    pdf.set_font("helvetica")
    width, height = pdf.w - 2 * EDGE, pdf.h - 2 * EDGE - FOOT
    rows = max(ceil((face.height - OVERLAP) / (height - OVERLAP)), 1)
    columns = max(ceil((face.width - OVERLAP) / (width - OVERLAP)), 1)
    joins = _joining_marks(face, rows, columns, width - OVERLAP, height - OVERLAP)
    for row, column in product(range(rows), range(columns)):
        pdf.add_page()
        pdf.set_line_width(0.2)
        dx, dy = EDGE - column * (width - OVERLAP), EDGE - row * (height - OVERLAP)
        with pdf.rect_clip(EDGE, EDGE, width, height):
            for x, y, radius in face.holes:
                pdf.circle(x + dx, y + dy, radius)
            _draw(pdf, [*face.lines, *joins], face.texts, dx, dy)
        bar, caption = scale_bar(EDGE, pdf.h - EDGE - 5)
        note = f"Row {row + 1} of {rows}, column {column + 1} of {columns}. Print at 100%; overlap the pages on the X marks."
        _draw(pdf, bar, [caption, Text(note, EDGE + 175, caption.y, 2.8)], 0, 0)
    return bytes(pdf.output())


def _joining_marks(face: Face, rows: int, columns: int, step_x: float, step_y: float) -> list[Segment]:
    """Returns an X in each overlap, printed on both of its pages."""
    xs = [column * step_x + OVERLAP / 2 for column in range(1, columns)]
    ys = [row * step_y + OVERLAP / 2 for row in range(1, rows)]
    centres = [*product(xs, [7, face.height - 7, *ys]), *product([7, face.width - 7], ys)]
    return [Segment(x - 4, y - 4 * slope, x + 4, y + 4 * slope) for x, y in centres for slope in (1, -1)]


def _draw(pdf: FPDF, lines: Iterable[Segment], texts: Iterable[Text], dx: float, dy: float) -> None:
    for x1, y1, x2, y2 in lines:
        pdf.line(x1 + dx, y1 + dy, x2 + dx, y2 + dy)
    for text, x, y, size in texts:
        pdf.set_font_size(size * _POINTS_A_MM)
        pdf.text(x + dx - pdf.get_string_width(text) / 2, y + dy + size * 0.35, text)
