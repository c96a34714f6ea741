"""The helpers for plots of one's own."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

from esik import plot


@pytest.fixture(autouse=True)
def no_windows():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def test_lines_differ_in_colour_and_in_dashes():
    ax = plot.axes()
    lines = [ax.plot([0, 1], [0, slope])[0] for slope in range(2)]
    assert [(line.get_color(), line.get_linestyle()) for line in lines] == [
        (plot.NEGATIVE, "-"),
        (plot.POSITIVE, "--"),
    ]


@pytest.mark.parametrize(("count", "shape"), [(1, (1, 1)), (2, (1, 2)), (np.int64(3), (2, 2))])
def test_panels_stand_two_to_a_row(count, shape):
    axes = plot.panels(count, sharey=True)
    assert axes == axes[0].figure.axes
    assert [ax.get_subplotspec().get_geometry() for ax in axes] == [(*shape, k, k) for k in range(count)]
    assert all(ax.yaxis.get_ticklabels() for ax in axes)


@pytest.mark.parametrize("count", [0, 2.5, 13])
def test_a_bad_number_of_panels_is_refused(count):
    with pytest.raises(ValueError, match="count must be a whole number from 1 to 12"):
        plot.panels(count)


@pytest.mark.parametrize("slope", [1, -1])
@pytest.mark.parametrize("x", [-0.7, 0, 0.7])
def test_a_mark_is_written_clear_of_the_line(ax, slope, x):
    (line,) = ax.plot([-1, 1], [-slope, slope])
    box = plot.mark(ax, x, slope * x, "$a_$").texts[0].get_window_extent()
    assert not ax.transData.transform_path(line.get_path()).intersects_bbox(box, filled=False)
    assert ax.bbox.count_contains(box.corners()) == 4
