import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse
from sklearn import config_context, linear_model
from sklearn import model_selection as sk
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import esik
from esik import LogisticRegression, SeparationError, cross_val_predict, cross_validate, kfold_splits

ANY_CLASSES = ["accuracy", "balanced_accuracy", "matthews_corrcoef", "neg_log_loss", "neg_brier_score"]
ANY_CLASSES += ["f1_macro", "precision_micro", "recall_weighted"]
TWO_CLASSES = [*ANY_CLASSES, "precision", "recall", "f1", "roc_auc", "average_precision", "jaccard"]
SEVERAL_CLASSES = [*ANY_CLASSES, "roc_auc_ovr", "roc_auc_ovo", "roc_auc_ovr_weighted", "roc_auc_ovo_weighted"]


def scores(*args, **options):
    return cross_validate(*args, **options)["test_score"]


def assert_as_scikit_learn(model, X, y, **options):
    options = {"cv": kfold_splits(y, 3, stratify=False), "return_train_score": True} | options
    ours, theirs = cross_validate(model, X, y, **options), sk.cross_validate(model, X, y, **options)
    assert ours.keys() == theirs.keys()
    for key in ours.keys() - {"fit_time", "score_time"}:
        np.testing.assert_allclose(ours[key], theirs[key], rtol=1e-9, atol=1e-12, err_msg=key)


@pytest.mark.parametrize(
    "model", [LogisticRegression(), GaussianNB(), DecisionTreeClassifier(max_depth=3, random_state=0)]
)
def test_every_score_is_scikit_learns(model, table):
    assert_as_scikit_learn(model, *table, scoring=TWO_CLASSES)
    assert not hasattr(model, "classes_")


def test_other_kinds_of_problem_match_scikit_learn(table):
    X, y = table
    penguins = esik.datasets.penguins()
    assert_as_scikit_learn(GaussianNB(), penguins.X, penguins.y, scoring=SEVERAL_CLASSES)
    assert_as_scikit_learn(SVC(kernel="precomputed"), X @ X.T, y, scoring="roc_auc")
    assert_as_scikit_learn(SVC(), sparse.coo_matrix(X), y, scoring={"own": lambda m, X, y: m.score(X, y)})
    assert_as_scikit_learn(linear_model.Ridge(), X[:, 1:], X[:, 0], scoring=None)
    words = make_pipeline(CountVectorizer(), MultinomialNB())
    assert_as_scikit_learn(words, [f"word{x:.0f}" for x in X[:, 0]], y, scoring="f1")


def test_a_regressor_is_not_stratified():
    x = np.arange(3000)
    assert scores(linear_model.Ridge(), x[:, None], x, scoring="r2").min() > 0.99


@pytest.mark.parametrize("frame", [lambda c: pd.DataFrame(c, index=np.arange(120)[::-1]), pl.DataFrame])
def test_frames_keep_their_columns_and_go_by_position(frame, table):
    X, y = table
    model = make_pipeline(make_column_transformer((StandardScaler(), ["c", "a"])), LogisticRegression())
    found = scores(
        model, frame(dict(zip("abc", X.T, strict=True))), frame({"y": y})["y"], scoring="neg_log_loss"
    )
    np.testing.assert_allclose(found, scores(LogisticRegression(), X[:, [2, 0]], y, scoring="neg_log_loss"))


def test_lists_dicts_and_a_column_of_labels_give_the_same(table):
    X, y = table
    expected = scores(LogisticRegression(), X, y, cv=sk.KFold())
    for other in (X.tolist(), dict(zip("abc", X.T, strict=True))):
        np.testing.assert_array_equal(
            scores(LogisticRegression(), other, y[:, None], cv=sk.KFold()), expected
        )


def test_a_model_that_overwrites_its_input_harms_nothing(table):
    X, y = table[0] + 5, table[1]
    before = X.copy()
    results = [
        cross_validate(make_pipeline(StandardScaler(copy=copy), GaussianNB()), X, y, return_train_score=True)
        for copy in (True, False)
    ]
    np.testing.assert_array_equal(*(result["train_score"] for result in results))
    np.testing.assert_array_equal(X, before)
    both = cross_validate(
        make_pipeline(StandardScaler(copy=False), GaussianNB()), X, y, scoring=["roc_auc", "accuracy"]
    )
    np.testing.assert_array_equal(both["test_accuracy"], results[0]["test_score"])


@pytest.mark.parametrize(
    "model", [LogisticRegression(), GaussianNB(), make_pipeline(StandardScaler(), GaussianNB())]
)
def test_auc_ranks_on_logits_where_probabilities_tie(model):
    X = np.array([[0, 1, 2, 1, 2, 3, 400, 410, 420, 430]]).T
    y = [0, 0, 0, 1, 1, 1, 0, 0, 1, 1]
    assert scores(model, X, y, cv=[(range(6), range(6, 10))], scoring="roc_auc").tolist() == [1]


@pytest.mark.parametrize("model", [LogisticRegression(1), GaussianNB()])
def test_so_does_the_auc_of_several_classes(model):
    X = np.array([[0, 1, 2, 1, 2, 3, 2, 3, 4, -4000, -3000, -2000, -1000, 1000, 2000, 3000, 4000]]).T
    y = [0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 1, 1, 1, 1, 2, 2]
    assert scores(model, X, y, cv=[(range(9), range(9, 17))], scoring="roc_auc_ovr").tolist() == [1]


def test_log_loss_of_our_model_is_not_clipped():
    X, y = np.array([[0, 0, 0, 0, 1, 1, 1, 1, 100]]).T, [0, 0, 0, 1, 0, 1, 1, 1, 0]
    found = scores(LogisticRegression(), X, y, cv=[(range(8), [8])], scoring="neg_log_loss")
    assert found == pytest.approx([-199 * np.log(3)])


@pytest.mark.parametrize(
    "scoring", ["precision", "recall", "specificity", "f1", "average_precision", "roc_auc"]
)
def test_text_labels_follow_pos_label_even_when_it_sorts_first(scoring, table):
    X, y = table
    text = [("sağlıklı", "sag\u0306lıklı")[row % 2] if label == 0 else "hasta" for row, label in enumerate(y)]
    expected = scores(LogisticRegression(), X, y, scoring=scoring)
    theirs = linear_model.LogisticRegression(tol=1e-10)
    theirs.set_params(**{"alpha": 1e-12} if "alpha" in theirs.get_params() else {"C": 1e12})
    for model in (LogisticRegression(), theirs):
        np.testing.assert_allclose(scores(model, X, text, scoring=scoring, pos_label="hasta"), expected)
    if scoring == "roc_auc":
        np.testing.assert_allclose(scores(model, X, text, scoring=scoring), expected)
    else:
        with pytest.raises(ValueError, match=r"^The labels .* pos_label="):
            scores(model, X, text, scoring=scoring)


@pytest.mark.parametrize(
    "cv", [5, sk.GroupKFold(), sk.LeaveOneGroupOut(), sk.GroupShuffleSplit(random_state=0)]
)
def test_groups_never_leak(cv, spy):
    ids = np.arange(60) // 6
    spelt = [(int, str, float)[row % 3](i) for row, i in enumerate(ids)]
    cross_validate(spy, ids, np.arange(60) % 2, cv=cv, groups=spelt)
    assert {count for seen in spy.seen for count in np.bincount(seen)} == {0, 6}


def test_a_group_splitter_gives_the_folds_it_gives_in_scikit_learn(table):
    groups = np.random.default_rng(0).integers(20, size=120)
    assert_as_scikit_learn(GaussianNB(), *table, cv=sk.GroupKFold(), groups=groups, scoring="roc_auc")


@pytest.mark.parametrize("run", [cross_validate, cross_val_predict, esik.learning_curve])
@pytest.mark.parametrize("cv", [sk.KFold(), sk.StratifiedKFold(), [(range(60), range(60, 120))]])
def test_splits_that_part_a_group_are_refused(run, cv, table):
    with pytest.raises(ValueError, match=r"Split 1 of cv has the group of row \d+ on both sides"):
        run(LogisticRegression(), *table, cv=cv, groups=np.arange(120) % 10)


def test_masks_serve_as_a_split(table):
    X, y = table
    test = esik.hash_split(range(120))
    expected = LogisticRegression().fit(X[~test], y[~test]).score(X[test], y[test])
    assert scores(LogisticRegression(), X, y, cv=[(~test, test)]).tolist() == [expected]


def test_a_fold_that_cannot_be_fitted_is_named_with_its_column():
    X, y = pd.DataFrame({"dose": [1, 2, 3, 4, 5, 6]}), [0, 0, 1, 1, 1, 0]
    with pytest.raises(SeparationError, match=r"^Fold 2 of 2 could not be fitted\. .*'dose'"):
        cross_validate(LogisticRegression(), X, y, cv=[([1, 2, 5], [0]), ([0, 1, 2, 3], [4])])


@pytest.mark.parametrize(
    "scoring",
    [
        "roc_auc",
        "average_precision",
        "recall",
        "precision",
        "f1",
        "matthews_corrcoef",
        "balanced_accuracy",
        lambda *_: np.nan,
    ],
)
def test_a_fold_that_cannot_be_scored_is_named(scoring, table):
    X, y = table
    test = (np.arange(120) < 20) & (y == 0)
    with pytest.raises(ValueError, match=r"^Fold 1 of 1 could not be scored\. "):
        cross_validate(LogisticRegression(), X, y, cv=[(~test, test)], scoring=scoring)


def test_a_class_unseen_in_training_gives_no_number(table):
    X, y = table
    y[0] = 2
    with pytest.raises(ValueError, match=r"^Fold 1 of 5 .*No training row had class 2"):
        cross_validate(GaussianNB(), X, y, scoring="neg_log_loss")
    with pytest.raises(ValueError, match=r"^Fold 1 of 5 .*lack one of the 3 classes"):
        cross_val_predict(GaussianNB(), X, y, method="predict_proba")


@pytest.mark.parametrize("method", ["predict", "predict_proba", "decision_function"])
def test_predictions_come_back_in_row_order(method, table):
    X, y = table[0], np.array(["no", "yes"])[table[1]]
    theirs = sk.cross_val_predict(LogisticRegression(), X, y, cv=kfold_splits(y), method=method)
    np.testing.assert_array_equal(cross_val_predict(LogisticRegression(), X, y, method=method), theirs)


def test_predictions_need_each_row_tested_once(table):
    with pytest.raises(ValueError, match="Each row needs one prediction"):
        cross_val_predict(LogisticRegression(), *table, cv=esik.shuffle_splits(table[1]))


def test_a_missing_value_is_named_by_its_row_in_the_whole_table(table):
    X, y = table
    X[100, 2] = np.nan
    with pytest.raises(ValueError, match=r"^X has a missing .* row 100, column 2"):
        cross_validate(LogisticRegression(), X, y)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": LogisticRegression}, "model must be"),
        ({"y": [0, 1]}, "X has 120, y has 2"),
        ({"cv": 1}, "cv must be"),
        ({"cv": "5"}, "cv must be"),
        ({"cv": 0.2}, "cv must be"),
        ({"cv": iter([])}, "no splits"),
        ({"cv": ([0, 1], [2, 3])}, "not a pair"),
        ({"cv": [([0, 1], [1])]}, "row 1 on both sides"),
        ({"cv": [([0, 1], [])]}, "test set of split 1 of cv is empty"),
        ({"cv": [([0, -1], [119])]}, "positions from 0 to 119"),
        ({"scoring": "auc"}, "no score called 'auc'.*roc_auc"),
        ({"scoring": []}, "scoring is empty"),
        ({"scoring": esik.f1_score}, r"function of \(model, X, y\)"),
        ({"scoring": "jaccard", "pos_label": 0}, "pos_label cannot reach"),
        ({"model": linear_model.Ridge()}, "^'accuracy' scores a classifier.*r2"),
        ({"n_jobs": 0}, "n_jobs"),
    ],
)
def test_refusals(options, message, table):
    with pytest.raises(ValueError, match=message):
        cross_validate(**({"model": LogisticRegression(), "X": table[0], "y": table[1]} | options))


@pytest.mark.parametrize("labels", [(0, 1), (False, True), (1, 2), (0.0, 1.0)])
def test_numbers_held_as_objects_are_the_same_labels(labels):
    X, y = esik.datasets.rings()
    plain, model = np.array(labels)[y], GaussianNB()
    held = plain.astype(object)
    assert esik.cross_val_predict(model, X, held).tolist() == esik.cross_val_predict(model, X, plain).tolist()


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"scoring": esik.log_loss}, "^scoring must be a name"),
        ({"scoring": esik.confusion_matrix}, "^scoring must be a name"),
        ({"cv": sk.KFold}, r"^cv is a class.*KFold\(\)"),
    ],
)
def test_a_metric_or_a_class_is_refused_before_any_fit(slip, message):
    with pytest.raises(ValueError, match=message):
        esik.cross_validate(esik.LogisticRegression(), *esik.datasets.rings(), **slip)


def test_a_score_for_two_classes_names_the_one_for_several():
    penguins = esik.datasets.penguins()
    with pytest.raises(ValueError, match=r"^Two classes .* has 3.*'roc_auc_ovr'"):
        cross_validate(GaussianNB(), penguins.X, penguins.y, scoring="roc_auc")


@pytest.mark.parametrize("run", [cross_validate, cross_val_predict, esik.learning_curve])
@pytest.mark.parametrize("hold", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_a_raw_table_reaches_the_model_with_its_groups(run, hold):
    table = hold({"row": list(range(40)), "city": ["Muş", None] * 20, "age": [np.nan, 30.0] * 20})
    seen = []

    class Model:
        def fit(self, X, y, groups=None):
            seen.append((X, y, groups))

        def predict(self, X):
            return np.zeros(len(X["row"]), dtype=int)

    run(Model(), table, np.arange(40) % 2, groups=np.arange(40) // 4)
    assert len(seen) >= 5
    for X, y, groups in seen:
        rows = np.asarray(X["row"])
        assert type(X) is type(table)
        assert (np.asarray(X["city"]) == "Muş").tolist() == (y == 0).tolist()
        assert groups.tolist() == (rows // 4).tolist()


def test_our_model_of_several_classes_is_scored_as_scikit_learn_scores_it():
    penguins = esik.datasets.penguins()
    assert_as_scikit_learn(LogisticRegression(l2=10), penguins.X[:, :2], penguins.y, scoring=SEVERAL_CLASSES)
    curve = esik.learning_curve(LogisticRegression(l2=10), penguins.X, penguins.y, scoring="roc_auc_ovo")
    assert curve.validation_scores.min() > 0.9


@pytest.mark.parametrize("hold", [sparse.coo_array, sparse.csc_matrix])
def test_our_model_gets_a_sparse_table_and_scores_as_on_a_dense_one(hold, table):
    X, y = table[0].clip(0), table[1]
    options = {"scoring": "neg_log_loss", "cv": 3}
    found, expected = (esik.learning_curve(LogisticRegression(1), x, y, **options) for x in (hold(X), X))
    np.testing.assert_allclose(found.validation_scores, expected.validation_scores, rtol=1e-5)


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("inner", [sk.GroupKFold(3), sk.KFold(3)])
def test_a_search_gets_the_groups_if_its_splitter_needs_them(inner, routing, table):
    groups, search = np.arange(120) // 4, sk.GridSearchCV(SVC(), {"C": [0.01, 1]}, cv=inner)
    folds = kfold_splits(table[1], 3, groups=groups)
    params = {"groups": groups} if isinstance(inner, sk.GroupKFold) else {}
    expected = sk.cross_val_score(search, *table, cv=folds, params=params)
    with config_context(enable_metadata_routing=routing):
        assert scores(search, *table, cv=3, groups=groups).tolist() == expected.tolist()
