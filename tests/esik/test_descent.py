import numpy as np
import pytest

from esik import LogisticRegression, datasets, gradient_descent, log_loss_from_logits, log_loss_gradient

HOURS, PASSED = datasets.students()
X = HOURS.reshape(-1, 1)


def test_each_epoch_is_one_step_against_the_gradient():
    path = gradient_descent(X, PASSED, learning_rate=0.3, epochs=5, l2=2)
    assert (path.weights.shape, path.intercepts[0], path.weights[0, 0]) == ((6, 1), 0, 0)
    for epoch, (w, b) in enumerate(zip(path.weights[:-1], path.intercepts, strict=False)):
        dw, db = log_loss_gradient(X, PASSED, w, b, l2=2)
        assert path.weights[epoch + 1] == pytest.approx(w - 0.3 * dw)
        assert path.intercepts[epoch + 1] == pytest.approx(b - 0.3 * db)
        assert path.losses[epoch] == pytest.approx(log_loss_from_logits(PASSED, X @ w + b) + w @ w / 14)


@pytest.mark.parametrize(("batch_size", "rate", "tolerance"), [(None, 0.3, 1e-6), (7, 0.05, 0.05)])
def test_it_reaches_the_models_optimum(batch_size, rate, tolerance):
    model = LogisticRegression(l2=1).fit(X - 4, PASSED)
    path = gradient_descent(X - 4, PASSED, learning_rate=rate, batch_size=batch_size, l2=1)
    assert [*path.w, path.b] == pytest.approx([*model.coef_[0], *model.intercept_], abs=tolerance)


def test_the_seed_fixes_the_batches():
    first, again, other = (
        gradient_descent(X, PASSED, epochs=2, batch_size=4, random_state=s) for s in (1, 1, 2)
    )
    assert first.b == again.b != other.b


def test_the_last_short_batch_is_used():
    path = gradient_descent(np.zeros((3, 1)), [1, 1, 1], learning_rate=1, epochs=1, batch_size=2)
    assert path.b == pytest.approx(0.5 + 1 / (1 + np.exp(0.5)))


def test_no_epochs_gives_the_start():
    assert gradient_descent(X, PASSED, epochs=0).losses == pytest.approx([np.log(2)])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"learning_rate": 0}, "learning_rate must"),
        ({"epochs": -1}, "epochs must"),
        ({"batch_size": 0}, "batch_size must"),
        ({"l2": 1e6}, "overflowed in epoch .* Lower learning_rate"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        gradient_descent(X, PASSED, **settings)


def test_text_labels_descend_like_zeros_and_ones():
    named = gradient_descent(X, np.where(PASSED, "geçti", "kaldı"), epochs=3, pos_label="geçti")
    assert named.weights.tolist() == gradient_descent(X, PASSED, epochs=3).weights.tolist()
