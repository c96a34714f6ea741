"""After real mouse, touch and keyboard input, the lessons' widgets show what `esik` computes."""

import gzip
import unicodedata

import numpy as np
import pytest
from playwright.sync_api import expect

import esik
from esik import datasets
from esik_site.pages import all_pages
from esik_site.widgets import WIDGETS, data, polynomials

HOURS, PASSED = datasets.students()
LABELS, SCORES = datasets.screening()


class Widget:
    """A widget on its page, used as a reader would use it."""

    def __init__(self, page, name, touch):
        self.page = page
        self.form = page.locator(f'[data-widget="{name}"] form')
        self.finger = page.context.new_cdp_session(page) if touch else None
        self.form.scroll_into_view_if_needed()
        self.form.locator("svg path").first.wait_for(state="attached")

    def control(self, name):
        return self.form.locator(f'[name="{name}"]')

    def value(self, name):
        return float(self.control(name).input_value())

    def texts(self):
        pairs = "all => all.map(readout => [readout.dataset.show, readout.textContent])"
        return dict(self.form.locator("[data-show]").evaluate_all(pairs))

    def shows(self, slack=1e-9, **expected):
        """Each readout is the expected number, to the digits that it shows."""
        texts = self.texts()
        for name, value in expected.items():
            text = texts[name].replace(",", ".").replace("−", "-")
            half = 0.5 / 10 ** len(text.partition(".")[2])
            assert float(text) == pytest.approx(value, abs=half + slack), name

    def keys(self, name, *keys):
        self.control(name).focus()
        for key in keys:
            self.page.keyboard.press(key)

    def centre(self, selector):
        target = self.form.locator(selector).first
        target.evaluate("target => target.scrollIntoView({block: 'center', behavior: 'instant'})")
        box = target.bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def drag(self, selector, right, down=0):
        start = self.centre(selector)
        first, *rest = np.linspace(start, np.add(start, (right, down)), 5).tolist()
        if self.finger:
            for kind, points in [("Start", [first]), *(("Move", [point]) for point in rest), ("End", [])]:
                touches = [{"x": x, "y": y} for x, y in points]
                self.finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
            self.page.evaluate("new Promise(requestAnimationFrame)")
        else:
            self.page.mouse.move(*first)
            self.page.mouse.down()
            self.page.mouse.move(*rest[-1], steps=len(rest))
            self.page.mouse.up()


def address(name, language):
    (page,) = (p for p in all_pages() if f'data-widget="{name}"' in p.text and p.language.code == language)
    return page.url


def handle(name):
    return f'[data-handle="{name}"]'


@pytest.fixture
def open_widget(visit):
    def opened(name, language="en", *, phone=False, **options):
        return Widget(visit(address(name, language), phone=phone, **options), name, touch=phone)

    return opened


@pytest.fixture(params=["mouse", "touch"])
def use(request, open_widget):
    """A widget in English under a mouse, then in Turkish on a phone."""
    phone = request.param == "touch"
    return lambda name: open_widget(name, "tr" if phone else "en", phone=phone)


def test_sigmoid(use):
    widget = use("sigmoid")
    widget.shows(b=-4.5, p=esik.sigmoid(1.5))
    widget.drag(handle("move"), 50)
    midpoint = widget.value("midpoint")
    assert (midpoint > 3, widget.value("w")) == (True, 1.5)
    widget.drag(handle("turn-ahead"), 20, 80)
    assert (widget.value("midpoint"), widget.value("w") < 0) == (midpoint, True)
    widget.keys("midpoint", "ArrowRight")
    w, midpoint = widget.value("w"), midpoint + 0.1
    widget.shows(b=-w * midpoint, p=esik.sigmoid(w * (4 - midpoint)))
    assert widget.form.locator('[data-value-of="w"]').text_content().replace(",", ".") == f"−{-w:.1f}"


@pytest.mark.parametrize("script", ["sigmoid.js", "chart.js"])
def test_a_widget_whose_script_is_lost_shows_its_picture(visit, script):
    page = visit(address("sigmoid", "en"))
    page.route(f"**/{script}", lambda route: route.abort())
    page.reload()
    figure = page.locator('[data-widget="sigmoid"]')
    expect(figure.locator("img:visible")).to_have_count(1)
    expect(figure.locator("form")).to_be_hidden()
    page.close()
    visit.faults.clear()


def test_boundary(use):
    widget = use("boundary")
    X, y = data.simulated_students()

    def checked():
        w1, w2, b, threshold = (widget.value(name) for name in ("w1", "w2", "b", "threshold"))
        flagged = esik.sigmoid((X @ [w1, w2] + b).round(9)) >= threshold
        assert widget.texts()["right"] == f"{np.sum(flagged == y)} / {len(y)}"
        widget.shows(flagged=flagged.sum(), logit=esik.logit(threshold))
        return w1, w2, b, threshold

    assert checked() == (1, 2, -6, 0.5)
    widget.drag(handle("move"), 20, -30)
    w1, w2, b, _ = checked()
    assert (w1, w2, b < -6) == (1, 2, True)
    widget.drag(handle("turn-ahead"), -15, 40)
    w1, w2, *_ = checked()
    assert w1 > 1
    assert np.hypot(w1, w2) == pytest.approx(np.hypot(1, 2), abs=0.08)
    widget.keys("threshold", *["PageUp"] * 3)
    assert checked()[-1] > 0.7
    for name in ("w1", "w2", "b"):  # no line at all, and p is exactly the threshold
        widget.control(name).fill("0")
    widget.control("threshold").fill("0.5")
    checked()
    expect(widget.form.locator(handle("move"))).to_be_hidden()


def test_loss(use):
    widget = use("loss")
    widget.shows(squared=0.01, absolute=0.1, log=esik.log_loss([1], [0.9]))
    widget.drag(handle("move"), -120)
    widget.form.get_by_label("y = 0").check()
    p = widget.value("p")
    assert p < 0.8
    widget.shows(squared=esik.brier_score_loss([0], [p]), absolute=p, log=esik.log_loss([0], [p]))
    widget.keys("p", "End")
    widget.shows(log=esik.log_loss([0], [0.99]))


def shows_descent(widget, rate, epochs):
    descent = esik.gradient_descent(HOURS.reshape(-1, 1), PASSED, learning_rate=rate, epochs=epochs)
    widget.shows(epoch=epochs, w=descent.w[0], b=descent.b, loss=descent.losses[-1])


def test_descent(use):
    widget = use("descent")
    widget.shows(epoch=0, w=0, b=0, loss=np.log(2))
    widget.keys("step", "Enter", "Space", "Enter")
    shows_descent(widget, 0.3, 3)
    widget.drag('[name="rate"]', 0)
    assert 1 < widget.value("rate") < 2
    shows_descent(widget, widget.value("rate"), 3)
    widget.keys("rate", "End")
    widget.control("play").click()
    expect(widget.form.locator('[data-show="epoch"]')).not_to_have_text("3")
    widget.control("play").click()
    expect(widget.form.locator(".if-paused")).to_be_visible()
    shows_descent(widget, 3, int(widget.texts()["epoch"]))
    widget.control("rewind").click()
    widget.control("step").click()
    shows_descent(widget, 3, 1)
    widget.control("restart").click()
    widget.shows(epoch=0, w=0, b=0)


def test_with_reduced_motion_play_jumps_ahead_without_animating(open_widget):
    widget = open_widget("descent", reduced_motion="reduce")
    widget.control("play").click()
    expect(widget.form.locator(".if-playing")).to_be_hidden()
    shows_descent(widget, 0.3, 100)


def test_threshold(use):
    widget = use("threshold")

    def check(threshold):
        flagged = threshold <= SCORES
        widget.shows(
            **esik.confusion_counts(LABELS, flagged)._asdict(),
            precision=esik.precision_score(LABELS, flagged),
            recall=esik.recall_score(LABELS, flagged),
            f1=esik.f1_score(LABELS, flagged),
            accuracy=esik.accuracy_score(LABELS, flagged),
        )

    check(0.5)
    widget.keys("threshold", "ArrowLeft")
    check(0.49)  # one person's very score
    widget.drag(handle("move"), -70, 15)
    assert widget.value("threshold") < 0.4
    check(widget.value("threshold"))
    for key, threshold in [("End", 1), ("Home", 0)]:
        widget.keys("threshold", key)
        check(threshold)


def test_roc(use):
    widget = use("roc")
    grid = np.arange(-9, 9, 0.001) + 0.0005
    y, scores = np.repeat([0, 1], len(grid)), np.tile(grid, 2)

    def checked():
        separation, prevalence, threshold = map(widget.value, ("separation", "prevalence", "threshold"))
        density = np.exp(-((scores - (y - 0.5) * separation) ** 2) / 2)
        rows = {"sample_weight": density * np.where(y, prevalence, 1 - prevalence)}
        widget.shows(
            slack=3e-4,
            auc=esik.roc_auc_score(y, scores, **rows),
            ap=esik.average_precision_score(y, scores, **rows),
            recall=esik.recall_score(y, scores >= threshold, **rows),
            fpr=1 - esik.specificity_score(y, scores >= threshold, **rows),
            precision=esik.precision_score(y, scores >= threshold, **rows),
        )
        return separation, prevalence, threshold

    assert checked() == (1.5, 0.5, 0)
    widget.drag(handle("move"), 40)
    widget.keys("prevalence", "Home")
    _, prevalence, threshold = checked()
    assert (prevalence, threshold > 0) == (0.01, True)
    widget.drag(f'[data-chart="roc"] {handle("point")}', 50, -70)
    assert checked()[-1] < threshold
    for key, separation in [("Home", 0), ("End", 4)]:
        widget.keys("separation", key)
        widget.keys("threshold", key)
        assert checked()[0] == separation


def test_hash_split_moves_nobody_and_a_reshuffle_does(use):
    widget = use("hash")

    def shuffled(count, share):
        return np.isin(np.arange(count), esik.train_test_split(np.arange(count), test_size=share)[1])

    def check(count, salt=""):
        share = widget.value("share")
        moved = np.sum(shuffled(100, share) != shuffled(count, share)[:100])
        tested = esik.hash_split(np.arange(1, count + 1), share, salt).sum()
        counts = {"hashed-moved": 0, "shuffled-moved": moved}
        assert widget.texts()["hashed-tested"] == f"{tested} / {count}"
        widget.shows(fraction=esik.hash_fraction([42], salt)[0], **counts)

    check(100)
    side = widget.texts()["side"]
    widget.control("add").click()
    check(110)
    assert int(widget.texts()["shuffled-moved"]) > 0
    widget.drag(handle("move"), 120)
    assert (side in ("training", "eğitim"), widget.texts()["side"]) == (True, "test")
    widget.control("salt").press_sequentially("tuz")
    widget.keys("add", *["Enter"] * 11)
    check(200, "tuz")
    widget.control("restart").click()
    check(100)


def test_hash_takes_any_text_as_text_and_needs_no_secure_context(open_widget):
    widget = open_widget("hash", "tr")
    widget.page.evaluate("delete Crypto.prototype.subtle")
    decomposed = unicodedata.normalize("NFD", "ayşe İĞÜ")
    block_edges = ["x" * length for length in (54, 55, 62, 63, 200)]
    for text in ["ayşe", "IŞIL ışıl", decomposed, " 042", "🙂", "<b>x</b><img src=x>", *block_edges]:
        for salt in ["", text]:
            widget.control("customer").fill(text)
            widget.control("salt").fill(salt)
            widget.shows(fraction=esik.hash_fraction([text], salt)[0])
            assert widget.form.locator("img").count() == 0
    widget.control("customer").fill("")
    widget.keys("customer", "Enter")
    assert (widget.texts()["fraction"], widget.texts()["side"]) == ("–", "kimlik yaz")


def test_flexibility(use):
    widget = use("flexibility")

    def check(degree, rows):
        held_out = slice(-polynomials.HELD_OUT, None)
        scores = []
        for draw in range(polynomials.DRAWS):
            X, y = polynomials.sample(seed=draw)
            X = polynomials.features(X, degree)
            model = esik.LogisticRegression(l2=polynomials.L2).fit(X[:rows], y[:rows])
            scores.append([model.score(X[:rows], y[:rows]), model.score(X[held_out], y[held_out])])
        train, validation = np.mean(scores, axis=0)
        widget.shows(slack=1e-4, train=train, validation=validation, weights=X.shape[1])
        expect(widget.control("rows")).to_have_attribute("aria-valuetext", str(rows))

    check(1, 40)
    widget.keys("degree", "End")
    check(9, 40)
    widget.drag(handle("move"), 230)
    check(9, 640)


def test_the_drawn_region_is_where_the_fitted_model_says_positive(open_widget):
    widget = open_widget("flexibility")
    widget.control("degree").fill("7")
    X, y = (array[:40] for array in polynomials.sample(seed=0))
    model = esik.LogisticRegression(l2=polynomials.L2).fit(polynomials.features(X, 7), y)
    probes, _ = polynomials.sample(seed=99)
    tinted = widget.form.locator('[data-chart="plane"]').evaluate(
        """(chart, shares) => {
            const boxes = [...chart.querySelectorAll(".tint")].map(path => path.getBBox());
            const left = Math.min(...boxes.map(box => box.x)), top = Math.min(...boxes.map(box => box.y));
            const width = Math.max(...boxes.map(box => box.x + box.width)) - left;
            const height = Math.max(...boxes.map(box => box.y + box.height)) - top;
            const region = chart.querySelector(".tint.positive");
            const points = shares.map(([x, y]) => new DOMPoint(left + x * width, top + (1 - y) * height));
            return points.map(point => region.isPointInFill(point));
        }""",
        (probes / 2 + 0.5).tolist(),
    )
    assert np.mean(tinted == model.predict(polynomials.features(probes, 7))) >= 0.99


def test_cost(use):
    widget = use("cost")

    def checked():
        alarm, miss = widget.value("alarm"), widget.value("miss")
        best = esik.best_threshold(LABELS, SCORES, cost_fp=alarm, cost_fn=miss)
        counts = esik.confusion_counts(LABELS, best <= SCORES)
        total = alarm * counts.fp + miss * counts.fn
        widget.shows(best=best, total=total, theory=alarm / (alarm + miss), **counts._asdict())
        return alarm, miss

    assert checked() == (1, 1)
    widget.keys("miss", *["ArrowRight"] * 4)
    assert checked() == (1, 5)
    widget.drag('[name="alarm"]', 40)
    assert checked()[0] > 10


def test_a_chart_follows_the_width_of_the_window_even_through_none(open_widget):
    widget = open_widget("roc")
    for width in (1, 1280, 500):
        widget.page.set_viewport_size({"width": width, "height": 900})
        widget.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    chart = '[data-chart="bells"]'
    assert widget.centre(handle("move"))[0] == pytest.approx(widget.centre(chart)[0], abs=1)


def test_a_finger_scrolls_the_page_over_a_chart_but_drags_it_sideways(open_widget):
    widget = open_widget("loss", phone=True)
    widget.drag("[data-chart]", -60)
    p = widget.value("p")
    assert p < 0.4
    widget.centre("[data-chart]")
    top = widget.page.evaluate("scrollY")
    widget.drag("[data-chart]", 3, -120)
    widget.page.wait_for_function(f"scrollY > {top} + 50")
    assert widget.value("p") == p


@pytest.mark.parametrize(
    ("language", "label", "value", "said"),
    [
        ("tr", "Ağırlık w", "1,8", "Sabit terim b: −5,40; 4 saatte p: 0,86"),
        ("en", "Weight w", "1.8", "Intercept b: −5.40; p at 4 hours: 0.86"),
    ],
    ids=["tr", "en"],
)
def test_a_burst_of_changes_is_announced_once_in_the_language_of_the_page(
    open_widget, language, label, value, said
):
    widget = open_widget("sigmoid", language)
    status = widget.form.get_by_role("status")
    widget.page.clock.install(time=0)
    widget.page.clock.pause_at(60)
    for _ in range(3):
        widget.keys("w", "ArrowRight")
        widget.page.clock.run_for(400)
        assert status.text_content() == ""
    widget.page.clock.run_for(400)
    assert status.text_content() == said
    slider = widget.form.get_by_role("slider", name=label, exact=True)
    expect(slider).to_have_attribute("aria-valuetext", value)


@pytest.mark.parametrize("name", WIDGETS)
def test_a_widget_is_light_shifts_nothing_resets_and_gives_way_to_its_picture(open_widget, visit, name):
    widget = open_widget(name, "tr", phone=True)
    page, start, size = widget.page, widget.texts(), widget.form.bounding_box()["height"]
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    own = [url for url in loaded if "/assets/widgets/" in url or "widgets.css" in url]
    assert 0 < sum(len(gzip.compress(page.request.get(url).body())) for url in own) <= 14_000

    for key in ("Home", "End"):
        for slider in widget.form.get_by_role("slider").all():
            slider.press(key)
        assert widget.form.bounding_box()["height"] == pytest.approx(size, abs=0.1)
        assert "NaN" not in widget.form.inner_html()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    widget.control("restart").tap()
    assert widget.texts() == start

    unscripted = visit(address(name, "tr"), phone=True, java_script_enabled=False)
    page.emulate_media(media="print")
    for static in (page, unscripted):
        expect(static.locator("[data-widget] form")).to_be_hidden()
        expect(static.locator("[data-widget] img:visible")).to_have_count(1)
    page.emulate_media(media="screen")
    expect(page.locator("[data-widget] img:visible")).to_have_count(0)
    emptied = (
        "form => form.querySelectorAll('[data-show], [data-value-of], svg').forEach(x => x.replaceChildren())"
    )
    widget.form.evaluate(emptied)
    assert widget.form.bounding_box()["height"] == pytest.approx(size, abs=0.1)
