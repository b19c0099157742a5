"""The template as one SVG, in which a unit is a millimetre."""

from html import escape

from cribpi.workshop.face import MARGIN, SCALE_BAR, Face, scale_bar

_FOOT = 14  # below the board, for the scale bar


def write_svg(face: Face) -> str:
    bar, caption = scale_bar(MARGIN, face.height + 6)
    width, height = f"{max(face.width, SCALE_BAR + 2 * MARGIN):.3f}", f"{face.height + _FOOT:.3f}"
    path = "".join(f"M{x1:.3f} {y1:.3f}L{x2:.3f} {y2:.3f}" for x1, y1, x2, y2 in (*face.lines, *bar))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">',
            '<g fill="none" stroke="#000" stroke-width="0.2">',
            *(
                f'<circle class="hole" cx="{x:.3f}" cy="{y:.3f}" r="{radius:.2f}"/>'
                for x, y, radius in face.holes
            ),
            f'<path d="{path}"/>',
            '</g><g font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
            *(
                f'<text x="{x:.2f}" y="{y + size * 0.35:.2f}" font-size="{size:.2f}">{escape(text)}</text>'
                for text, x, y, size in (*face.texts, caption)
            ),
            "</g></svg>\n",
        ]
    )
