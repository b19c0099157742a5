"""QR codes in a terminal."""

import io
import sys

import click


def show_qr_code(heading: str, content: str) -> None:
    import segno

    picture = io.StringIO()
    segno.make(content, micro=False).terminal(picture, compact="utf" in sys.stdout.encoding.lower(), border=2)
    click.echo(f"{heading}\n\n{picture.getvalue()}", color=True)
