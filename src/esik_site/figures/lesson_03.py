"""Figures for "Which loss?"."""

from matplotlib.axes import Axes

from esik import plot
from esik_site.figures.canvas import figure
from esik_site.language import Language


@figure(panels=2, height=3.0)
def three_losses(passed: Axes, failed: Axes, t: Language) -> None:
    panels = [(passed, 1, t("Öğrenci geçti", "The student passed"))]
    panels.append((failed, 0, t("Öğrenci kaldı", "The student failed")))
    for ax, label, title in panels:
        plot.losses(label, ax=ax, lang=t.code)
        ax.set(title=f"{title} ($y$ = {label})", ylabel=t("kayıp", "loss"))
        ax.set_xlabel(t("geçme olasılığı $p$", "probability of passing $p$"))
        ax.legend(loc="upper right" if label else "upper left", frameon=False)
