"""The pieces of markup that widgets are put together from. Text and attributes are escaped here."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from esik_site.language import Language

LEVER = ("turn-behind", "turn-ahead", "move")


class Html(str):
    """Markup, as opposed to text that has yet to be escaped."""


@dataclass(frozen=True)
class Widget:
    """What one widget says, the data its script needs, and its parts from top to bottom."""

    title: str
    hint: str
    data: Mapping[str, Any]
    parts: Sequence[Html]


def tag(name: str, style: str | None, /, *children: str, **attributes: object) -> Html:
    """An element. `data_x=1` gives `data-x="1"`; True gives a bare attribute, and None or False none."""
    written = "".join(
        f' {key.replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for key, value in {"class": style, **attributes}.items()
        if value is not None and value is not False
    )
    inner = "".join(child if isinstance(child, Html) else escape(child) for child in children)
    return Html(f"<{name}{written}>" + ("" if name == "input" else f"{inner}</{name}>"))


def form(name: str, widget: Widget, t: Language) -> Html:
    heading = tag("strong", None, widget.title), group("hint", widget.hint)
    return tag(
        "form",
        "widget",
        tag("div", "widget-head", *heading, button("restart", t("Sıfırla", "Reset"))),
        *widget.parts,
        tag("div", "visually-hidden", role="status"),
        aria_label=widget.title,
        autocomplete="off",
        data_module=f"widgets/{name}",
        data_style="widgets",
        data_values=json.dumps(widget.data, separators=(",", ":"), allow_nan=False),
    )


def group(style: str, *children: str) -> Html:
    return tag("div", f"widget-{style}", *children)


def chart(
    name: str, description: str, *, x: str = "", y: str = "", size: str = "", handles: Sequence[str] = ()
) -> Html:
    """A chart with its axis titles. Handles are for pointers; a slider does the same by keyboard."""
    drawing = tag("svg", None, role="img", aria_label=description)
    grips = [tag("span", "widget-handle", data_handle=handle) for handle in handles]
    return group(
        "chart",
        group("y", y) if y else "",
        tag("div", f"widget-area {size}".strip(), drawing, *grips, data_chart=name),
        group("x", x) if x else "",
    )


def key(style: str, text: str) -> Html:
    """Text after a sample of the marker or line that it names."""
    return tag("span", None, tag("span", f"widget-key {style}"), text)


def legend(*keys: tuple[str, str]) -> Html:
    return group("legend", *(key(style, text) for style, text in keys))


def number(name: str, label: str | None, digits: int = 0, *, meter: bool = False) -> Html:
    """A place for a live value, which is announced under `label` if it has one."""
    return tag("span", None, data_show=name, data_say=label, data_digits=digits, data_meter=meter)


def readout(
    name: str, label: str, digits: int = 0, *, sample: str = "", meter: bool = False, note: bool = False
) -> Html:
    """A labelled live value. A meter draws it as a bar too; a note shows its working beside it."""
    working = tag("small", None, number(f"{name}-note", None)) if note else ""
    return tag(
        "div",
        None,
        tag("dt", None, key(sample, label) if sample else label),
        tag("dd", None, number(name, label, digits, meter=meter), working),
    )


def readouts(*items: Html) -> Html:
    return tag("dl", "widget-readouts", *items)


def slider(name: str, label: str, low: float, high: float, step: float, start: float, **data: object) -> Html:
    """A native slider. `percent=True` shows its value as one; `stops` lists the values of uneven steps."""
    digits = 0 if data.get("percent") else len(f"{step:g}".partition(".")[2])
    limits = {"min": low, "max": high, "step": step, "value": start}
    extras = {f"data_{option}": value for option, value in {"digits": digits, **data}.items()}
    return tag(
        "label",
        "widget-slider",
        tag("span", None, label),
        tag("b", None, data_value_of=name, aria_hidden="true"),
        tag("input", None, type="range", name=name, **limits, **extras),
    )


def choice(name: str, label: str, options: Mapping[str, str]) -> Html:
    """Radio buttons, with the first one chosen."""
    radios = [
        tag("label", None, tag("input", None, type="radio", name=name, value=value, checked=i == 0), text)
        for i, (value, text) in enumerate(options.items())
    ]
    return tag("fieldset", "widget-choice", tag("legend", None, label), *radios)


def field(name: str, label: str, start: str = "") -> Html:
    box = tag("input", None, type="text", name=name, value=start, autocapitalize="off", spellcheck="false")
    return tag("label", "widget-field", label, box)


def button(name: str, *text: str, primary: bool = False) -> Html:
    return tag("button", "esik-button primary" if primary else "esik-button", *text, type="button", name=name)
