"""Each plot draws the right numbers."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import esik
from esik import datasets, plot

Y, S = datasets.screening()


def entries(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def height(line, x):
    """The height of a line as it is drawn, steps included."""
    points = line.get_path().vertices
    return np.interp(x, *(points if points[0, 0] < points[-1, 0] else points[::-1]).T)


def test_the_area_under_the_drawn_steps_is_the_average_precision(ax):
    x, y = plot.pr_curve(Y, S, ax=ax).lines[-1].get_path().vertices.T
    assert np.trapezoid(y, x) == pytest.approx(esik.average_precision_score(Y, S))
    assert entries(ax) == ["AP 0.817", "chance 0.35"]


def test_models_on_one_axes_differ_in_colour_and_dashes_and_share_a_diagonal(ax):
    plot.roc_curve(Y, S, label="A", ax=ax)
    plot.roc_curve(np.array(["healthy", "ill"])[Y], -S, label="B", pos_label="ill", ax=ax)
    assert entries(ax) == ["A: AUC 0.868", "B: AUC 0.132", "chance"]
    _, first, second = ax.lines
    assert first.get_color() != second.get_color()
    assert first.get_linestyle() != second.get_linestyle()


@pytest.mark.parametrize("threshold", [0.01, 0.3, 0.5, 0.8])
def test_curves_against_the_threshold_give_the_metrics_there(threshold, ax):
    plot.cost_curve(Y, S, 1, 5, ax=plot.threshold_curves(Y, S, ax=ax))
    _, fp, fn, _ = esik.confusion_counts(Y, threshold <= S)
    expected = [esik.precision_score(Y, threshold <= S), esik.recall_score(Y, threshold <= S), fp + 5 * fn]
    assert [height(line, threshold) for line in ax.lines[:3]] == pytest.approx(expected)


def test_flagging_nobody_and_infinite_scores_stay_on_the_axes(ax):
    plot.cost_curve([1, 0, 0], [-np.inf, 3, np.inf], 5, 1, ax=ax)
    assert all(np.isfinite(line.get_xydata()).all() for line in ax.lines)


def test_the_boundary_is_where_the_probability_is_the_threshold(ax):
    X, y = datasets.rings()
    plot.decision_boundary(X, y, [[1, 2]], [-1], threshold=0.8, ax=ax)
    assert esik.sigmoid(ax.lines[-1].get_xydata() @ [1, 2] - 1) == pytest.approx([0.8, 0.8])
    negative, positive = ax.patches
    assert negative.get_path().contains_point((0, 1))
    assert positive.get_path().contains_point((0, 2))
    assert np.abs(ax.axis()).max() < 3


def test_a_model_with_no_weights_shades_everything_and_has_no_boundary(ax):
    plot.decision_boundary(pd.Series([1, 2], name="dose"), [0, 1], 0, 0, ax=ax)
    assert (len(ax.patches), entries(ax), ax.get_xlabel()) == (1, ["class 0", "class 1"], "dose")


def test_the_matrix_has_true_classes_in_rows_from_the_top(ax):
    plot.confusion_matrix(Y, S >= 0.5, [1, 0], names=["ill", "well"], ax=ax)
    assert {text.get_position(): text.get_text() for text in ax.texts} == {
        (0, 0): "4",
        (1, 0): "3",
        (0, 1): "2",
        (1, 1): "11",
    }
    assert [text.get_text() for text in ax.get_yticklabels()] == ["ill", "well"]
    assert ax.yaxis_inverted()


def test_large_inputs_become_few_marks_and_keep_their_extremes():
    rng = np.random.default_rng(0)
    X = np.r_[rng.normal(size=(100_000, 2)), [[9, 9]]]
    y = X[:, 0] + rng.logistic(size=len(X)) > 2
    points, curve, matrix = Figure().subplots(3)
    negative, positive = (line.get_xydata() for line in plot.classes(X, y, ax=points).lines)
    assert len(negative) + len(positive) < 4000
    assert len(positive) / len(negative) == pytest.approx(y.sum() / (~y).sum(), rel=0.3)
    assert [9, 9] in positive.tolist()
    recall, precision = plot.pr_curve(y, X[:, 0], ax=curve).lines[-1].get_data()
    assert len(recall) < 25_000
    assert np.diff(recall) @ precision[1:] == pytest.approx(
        esik.average_precision_score(y, X[:, 0]), abs=1e-3
    )
    plot.confusion_matrix(range(500), range(500), ax=matrix)
    assert (len(matrix.texts), len(matrix.get_xticks())) == (0, 20)


def test_a_steep_sigmoid_is_smooth_on_a_wide_axis(ax):
    line = plot.sigmoid_curve(50, -100, limits=(0, 100), ax=ax).lines[0]
    assert height(line, 2.02) == pytest.approx(esik.sigmoid(1), abs=1e-3)


@pytest.mark.parametrize(("label", "p"), [(1, 0.1), (0, 0.9)])
def test_the_three_losses(label, p, ax):
    assert [height(line, p) for line in plot.losses(label, ax=ax).lines] == pytest.approx(
        [2.303, 0.9, 0.81], abs=2e-3
    )


def test_a_learning_curve_shows_means_and_names_its_score(ax):
    curve = esik.LearningCurve(np.array([9]), np.array([[1, 0.8]]), np.array([[0.5, 0.7]]), "roc_auc")
    plot.learning_curve(curve, ax=ax)
    assert [line.get_ydata()[0] for line in ax.lines] == pytest.approx([0.9, 0.6])
    assert (ax.get_ylabel(), entries(ax)) == ("AUC", ["training", "validation"])


def test_a_redundant_column_is_not_drawn_as_an_odds_ratio_of_1(ax):
    hours, passed = datasets.students()
    with pytest.warns(esik.RedundantColumnWarning):
        model = esik.LogisticRegression().fit({"hours": hours, "minutes": 60 * hours}, passed)
    plot.odds_ratios(model.summary(), ax=ax)
    assert ax.lines[-1].get_xdata() == pytest.approx([2.94, np.nan], abs=0.01, nan_ok=True)
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["hours", "minutes (no estimate)"]


def test_odds_ratios_have_intervals_unless_penalised(ax):
    hours, passed = datasets.students()
    plain, penalised, tiny = (
        esik.LogisticRegression(l2).fit({"x": hours * unit}, passed).summary()
        for l2, unit in [(0, 1), (1, 1), (0, 1e-4)]
    )
    (segment,) = plot.odds_ratios(plain, ax=ax).collections[0].get_segments()
    assert segment[:, 0].tolist() == [plain.odds_ratio_low[1], plain.odds_ratio_high[1]]
    assert ax.get_xlim()[0] < min(segment[0, 0], 1) < segment[1, 0] < ax.get_xlim()[1]
    points = plot.odds_ratios(penalised, ax=Figure().subplots())
    assert not points.collections[0].get_segments()
    assert 0.5 < points.get_xlim()[0] < 1
    with pytest.raises(ValueError, match="'x' is too far from 1"):
        plot.odds_ratios(tiny, ax=ax)


@pytest.mark.parametrize(
    ("scores", "threshold", "last"), [(S, 0.5, "predicted probability"), (esik.logit(S), 0, "threshold")]
)
def test_the_report_marks_its_threshold(scores, threshold, last):
    matrix, roc, pr, fourth = plot.evaluation(esik.evaluate(Y, scores, threshold), ax=Figure().subplots(2, 2))
    assert [text.get_text() for text in matrix.texts] == ["11", "2", "3", "4"]
    assert [*roc.lines[-1].get_xydata()[0], *pr.lines[-1].get_xydata()[0]] == [2 / 13, 4 / 7, 4 / 7, 4 / 6]
    assert fourth.get_xlabel() == last


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda ax: plot.classes(np.eye(3), [0, 1, 1], ax=ax), "room for two"),
        (lambda ax: plot.classes(range(11), range(11), ax=ax), "11 classes"),
        (lambda ax: plot.classes([1, 2], [0, 1], names=["a"], ax=ax), "a name for each"),
        (lambda ax: plot.classes([1, np.nan], [0, 1], ax=ax), "missing"),
        (lambda ax: plot.decision_boundary([1, 2], [0, 1], [1, 2], 0, ax=ax), "a weight for each"),
        (lambda ax: plot.decision_boundary([1, 2, 3], [0, 1, 2], 1, 0, ax=ax), "two classes"),
        (lambda ax: plot.sigmoid_curve(limits=(1, 1), ax=ax), "limits"),
        (lambda ax: plot.losses(2, ax=ax), "0 or 1"),
        (lambda ax: plot.roc_curve(["a", "b"], [0, 1], ax=ax), "pos_label"),
        (lambda ax: plot.evaluation(esik.evaluate(Y, S), ax=ax), "four axes"),
    ],
)
def test_refusals_leave_the_axes_empty(draw, message, ax):
    with pytest.raises(ValueError, match=message):
        draw(ax)
    assert not ax.has_data()


def test_the_matrix_names_only_the_classes_that_it_counts(ax):
    y = ["ant", "bee", "cat", "cat"]
    plot.confusion_matrix(y, y, sample_weight=[0, 1, 1, 1], ax=ax)
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["bee", "cat"]
    assert [text.get_text() for text in ax.texts] == ["1", "0", "0", "2"]


@pytest.mark.parametrize("labels", [[0, 1], [1, 2], [-1, 1], ["failed", "passed"]])
def test_the_label_axis_shows_the_labels(ax, labels):
    plot.classes([3.0, 4.0], labels, ax=ax)
    assert [tick.get_text() for tick in ax.get_yticklabels()] == list(map(str, labels))


@pytest.mark.parametrize("draw", [plot.loss_history, plot.learning_curve, plot.odds_ratios, plot.evaluation])
def test_a_model_in_place_of_a_result_is_refused(ax, draw):
    with pytest.raises(ValueError, match=r"must be the result of .*, not a LogisticRegression"):
        draw(esik.LogisticRegression(), ax=ax)


def test_several_axes_in_place_of_one_are_refused():
    with pytest.raises(ValueError, match=r"one Axes, such as axes\[0\]"):
        plot.roc_curve(Y, S, ax=Figure().subplots(1, 2))


def test_odds_ratios_of_two_models_get_a_row_each(ax):
    hours, passed = datasets.students()
    tables = {"alone": {"hours": hours}, "both": {"odd": np.arange(14) % 2, "hours": hours}}
    summaries = {name: esik.LogisticRegression().fit(X, passed).summary() for name, X in tables.items()}
    for name, summary in summaries.items():
        plot.odds_ratios(summary, ["hours"], label=name, ax=ax)
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["hours\n(alone)", "hours\n(both)"]
    points = [line.get_xydata().tolist() for line in ax.lines if line.get_marker() == "o"]
    assert points == [[[summary.odds_ratio[-1], row]] for row, summary in enumerate(summaries.values())]
    with pytest.raises(ValueError, match=r"names from \['hours'\]"):
        plot.odds_ratios(summaries["alone"], ["odd"], ax=ax)


def test_the_report_of_a_marker_that_points_low():
    report = esik.evaluate(Y, 10 - 10 * S, 5, marker="low", lang="tr")
    _, roc, _, fourth = plot.evaluation(report, ax=Figure().subplots(2, 2))
    assert roc.lines[-1].get_xydata().tolist() == [[2 / 13, 4 / 7]]
    cuts, recall = fourth.lines[0].get_data()
    assert fourth.lines[0].get_label() == "duyarlılık"
    assert recall[np.searchsorted(cuts, 5, side="right") - 1] == 4 / 7
