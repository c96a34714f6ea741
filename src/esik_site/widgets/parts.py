"""The pieces of markup that widgets are put together from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bs4 import Tag

from esik_site.language import Language
from esik_site.markup import element

LEVER = ("turn-behind", "turn-ahead", "move")
MOST_STEPS = 200
"""A slider on the narrowest phone has a pixel for each of this many steps."""


@dataclass(frozen=True)
class Widget:
    """What one widget says, the data its script needs, and its parts from top to bottom."""

    title: str
    hint: str
    data: Mapping[str, Any]
    parts: Sequence[Tag]


def form(name: str, widget: Widget, t: Language) -> Tag:
    hint = group("hint", widget.hint)
    if any(part.select('[data-handle]:not([data-handle="move"])') for part in widget.parts):
        advice = t(
            " Parmağını önce yana çek; dikey hareket sayfayı kaydırır.",
            " Start your finger sideways, as up and down scrolls the page.",
        )
        hint.append(element("span", "widget-by-finger", advice))
    heading = element("strong", "", widget.title), hint
    return element(
        "form",
        "widget",
        element("div", "widget-head", *heading, button("restart", t("Sıfırla", "Reset"))),
        *widget.parts,
        element("div", "visually-hidden", role="status"),
        aria_label=widget.title,
        autocomplete="off",
        data_module=f"widgets/{name}",
        data_style="widgets",
        data_values=json.dumps(widget.data, separators=(",", ":"), allow_nan=False),
    )


def group(style: str, *children: Tag | str) -> Tag:
    return element("div", f"widget-{style}", *children)


def chart(
    name: str, description: str, *, x: str = "", y: str = "", size: str = "", handles: Sequence[str] = ()
) -> Tag:
    """A chart with its axis titles. Handles are for pointers; a slider does the same by keyboard."""
    drawing = element("svg", "", role="img", aria_label=description)
    grips = [element("span", "widget-handle", data_handle=handle) for handle in handles]
    return group(
        "chart",
        group("y", y) if y else "",
        element("div", f"widget-area {size}".strip(), drawing, *grips, data_chart=name),
        group("x", x) if x else "",
    )


def key(style: str, text: str) -> Tag:
    """Text after a sample of the marker or line that it names."""
    return element("span", "", element("span", f"widget-key {style}"), text)


def legend(*keys: tuple[str, str]) -> Tag:
    return group("legend", *(key(style, text) for style, text in keys))


def number(name: str, label: str | None, digits: int = 0, *, meter: bool = False) -> Tag:
    """A place for a live value, which is announced under `label` if it has one."""
    return element("span", "", data_show=name, data_say=label, data_digits=digits, data_meter=meter)


def readout(
    name: str, label: str, digits: int = 0, *, sample: str = "", meter: bool = False, note: bool = False
) -> Tag:
    """A labelled live value. A meter draws it as a bar too; a note shows its working beside it."""
    working = element("small", "", number(f"{name}-note", None)) if note else ""
    return element(
        "div",
        "",
        element("dt", "", key(sample, label) if sample else label),
        element("dd", "", number(name, label, digits, meter=meter), working),
    )


def readouts(*items: Tag) -> Tag:
    return element("dl", "widget-readouts", *items)


def slider(name: str, label: str, low: float, high: float, step: float, start: float, **data: object) -> Tag:
    """A native slider. `percent=True` shows its value as a percentage."""
    steps = round((high - low) / step)
    if steps > MOST_STEPS:
        raise ValueError(
            f"The slider {name!r} has {steps} steps, and a finger can reach {MOST_STEPS}. "
            "Give it a larger step or a shorter range."
        )
    digits = 0 if data.get("percent") else len(f"{step:g}".partition(".")[2])
    limits = {"min": low, "max": high, "step": step, "value": start}
    extras = {f"data_{option}": value for option, value in {"digits": digits, **data}.items()}
    return element(
        "label",
        "widget-slider",
        element("span", "", label),
        element("b", "", data_value_of=name, aria_hidden="true"),
        element("span", "widget-track", element("input", "", type="range", name=name, **limits, **extras)),
        style=f"--steps:{steps}",
    )


def stepped(name: str, label: str, stops: Sequence[float], start: float, digits: int = 0) -> Tag:
    """A slider over these values, which need not be evenly spaced."""
    listed = " ".join(map(str, stops))
    return slider(name, label, 0, len(stops) - 1, 1, stops.index(start), stops=listed, digits=digits)


def choice(name: str, label: str, options: Mapping[str, str]) -> Tag:
    """Radio buttons, with the first one chosen."""
    radios = [
        element("label", "", element("input", "", type="radio", name=name, value=value, checked=i == 0), text)
        for i, (value, text) in enumerate(options.items())
    ]
    return element("fieldset", "widget-choice", element("legend", "", label), *radios)


def field(name: str, label: str, start: str = "") -> Tag:
    box = element("input", "", type="text", name=name, value=start, autocapitalize="off", spellcheck="false")
    return element("label", "widget-field", label, box)


def button(name: str, *text: Tag | str, primary: bool = False) -> Tag:
    return element(
        "button", "esik-button primary" if primary else "esik-button", *text, type="button", name=name
    )
