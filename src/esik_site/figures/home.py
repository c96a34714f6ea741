"""The home page's figure: the whole course in one picture."""

from matplotlib.axes import Axes

from esik import datasets, plot
from esik_site.figures.canvas import INK, figure
from esik_site.language import Language


@figure(height=3.9)
def curve_and_threshold(ax: Axes, t: Language) -> None:
    hours, passed = datasets.students()
    w, b, threshold = 1.5, -4.5, 0.5
    plot.sigmoid_curve(w, b, limits=(0, 8), ax=ax, lang=t.code)
    ax.lines[0].set(color=INK, linewidth=2.6)
    sides = [
        (0, plot.NEGATIVE, "o", (0, -b / w), t("karar: kalır", "decision: fail"), (1.5, 0.8)),
        (1, plot.POSITIVE, "^", (-b / w, 8), t("karar: geçer", "decision: pass"), (5.5, 0.2)),
    ]
    for label, colour, marker, span, decision, place in sides:
        ax.axvspan(*span, color=colour, alpha=0.12, linewidth=0)
        ax.scatter(hours[passed == label], passed[passed == label], s=80, c=colour, marker=marker, zorder=3)
        ax.text(*place, decision, ha="center", va="center")
    ax.text(7.8, 0.91, t("geçenler", "passed"), ha="right", va="center")
    ax.text(0.15, 0.16, t("kalanlar", "failed"), va="center")
    ax.axhline(threshold, color=plot.GREEN, linestyle="--", linewidth=2)
    ax.text(7.8, threshold + 0.03, t("eşik", "threshold"), ha="right", weight="bold", size=13)
    ax.set(xlim=(0, 8), ylim=(-0.07, 1.07), yticks=[0, threshold, 1])
    ax.set(
        xlabel=t("çalışma süresi (saat)", "hours of study"),
        ylabel=t("geçme olasılığı", "probability of passing"),
    )
    ax.grid(False)
