"""Draws one module's figures into a folder: `python -m esik_site.figures.render MODULE FOLDER`."""

import importlib
import io
import sys
from itertools import product
from pathlib import Path

from PIL import Image

from esik_site.figures.canvas import DARK_THEME, INCHES, Drawing
from esik_site.language import LANGUAGES


def drawings(module: str) -> dict[str, Drawing]:
    members = vars(importlib.import_module(f"esik_site.figures.{module}"))
    return {name.replace("_", "-"): item for name, item in members.items() if isinstance(item, Drawing)}


def write_svgs(module: str, folder: Path) -> None:
    """Writes NAME.LANGUAGE.LAYOUT.THEME.svg. The dark one is the light one with two colours swapped."""
    for (name, drawing), t, layout in product(drawings(module).items(), LANGUAGES.values(), INCHES):
        buffer = io.StringIO()
        metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        drawing.save(buffer, t, layout, format="svg", metadata=metadata)
        svg = buffer.getvalue()
        (folder / f"{name}.{t.code}.{layout}.light.svg").write_text(svg, "utf-8")
        for light, dark in DARK_THEME.items():
            svg = svg.replace(light, dark)
        (folder / f"{name}.{t.code}.{layout}.dark.svg").write_text(svg, "utf-8")


def write_contact_sheets(module: str, folder: Path) -> list[Path]:
    """A PNG a figure for its author to look at, with both languages in both layouts."""
    folder.mkdir(parents=True, exist_ok=True)
    sheets = []
    for name, drawing in drawings(module).items():
        images = []
        for layout, t in product(INCHES, LANGUAGES.values()):
            buffer = io.BytesIO()
            drawing.save(buffer, t, layout, format="png", dpi=90)
            images.append(Image.open(buffer))
        wide, _, narrow, _ = images
        size = (wide.width + 2 * narrow.width + 20, max(2 * wide.height + 10, narrow.height))
        corners = [(0, 0), (0, wide.height + 10), (wide.width + 10, 0), (size[0] - narrow.width, 0)]
        sheet = Image.new("RGB", size, "lightgrey")
        for image, corner in zip(images, corners, strict=True):
            sheet.paste(image, corner)
        sheets.append(folder / f"{name}.png")
        sheet.save(sheets[-1])
    return sheets


if __name__ == "__main__":
    write_svgs(sys.argv[1], Path(sys.argv[2]))
