"""Just enough SVG. Text and attributes are always escaped."""

from collections.abc import Iterable
from html import escape

Point = tuple[float, float]
PAPER = "#faf6ea"
INK = "#2b2b2b"


def element(tag: str, text: str = "", **attributes: str | float) -> str:
    """Make one element. An underscore in an attribute's name becomes a hyphen."""
    spelled = "".join(
        f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{round(value, 3):g}"}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{spelled}>{escape(text)}</{tag}>" if text else f"<{tag}{spelled}/>"


def label(point: Point, text: str, anchor: str = "middle", **attributes: str | float) -> str:
    return element("text", text, x=point[0], y=point[1], text_anchor=anchor, **attributes)


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{round(x, 3):g},{round(y, 3):g}" for x, y in corners)


def document(title: str, width: float, height: float, parts: Iterable[str], unit: str = "") -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}{unit}" height="{height:g}{unit}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="monospace" font-size="13" fill="{INK}">'
    )
    background = element("rect", width=width, height=height, fill=PAPER)
    return "\n".join([opening, element("title", title), background, *parts, "</svg>", ""])
