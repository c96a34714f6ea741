"""What `analyse` returns: its numbers, its report, and plain data for plots."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from esik.display import Number, Report, ReportTable, Section
from esik.inputs.options import check_choice
from esik.language import pick, speaking
from esik.model.inference import Test
from esik.model.summary import Summary
from esik.tables.columns import find_name
from esik.tables.explaining import wording
from esik.tables.explaining.diagnostics import Influence
from esik.tables.explaining.effects import Compared, Effect, OddsRatio, curve, effect_rows
from esik.tables.explaining.inference import Model
from esik.tables.explaining.layout import coefficient_table, forest_rows, odds_ratio_table, table_of_tests
from esik.tables.explaining.study import Study
from esik.tables.explaining.texts import phrase

_TITLES = {
    "data": ("Logistic regression", "Lojistik regresyon"),
    "cautions": ("Read this first", "Önce bunu oku"),
    "odds_ratios": ("Odds ratios", "Odds oranları"),
    "interactions": ("Interactions", "Etkileşimler"),
    "tests": ("Tests", "Testler"),
    "fit": ("Fit", "Uyum"),
    "coefficients": ("Coefficients", "Katsayılar"),
    "methods": ("Methods", "Yöntem"),
}


@dataclass(frozen=True, repr=False, eq=False)
class Analysis(Report):
    """The result of `analyse`. Print it, or `save` it as `.html` (which Word opens) or `.xlsx`.

    The keys of its sections are "data", "cautions", "odds_ratios", "interactions", "tests", "fit",
    "coefficients" and "methods". A section with nothing to say is absent. Each test has a `statistic`, `df`
    and `p_value`. With `groups`, tests are Wald's F, with `df2` degrees of freedom in the denominator, and a
    number that too few groups carry is NaN.

    Attributes:
        n: The number of rows used.
        events: The positives among them.
        dropped: The number of rows left out for a gap.
        effects: The rows of the table of odds ratios. `to_frame()` gives them as a data frame.
        summary: The coefficients of the whole model, for one unit each. A curve's coefficients compare its
            knots: "age: 30 / 45" is age 30 against age 45.
        crude: The same rows, from one predictor at a time on the same data rows.
        tests: The likelihood-ratio test for dropping each predictor with its interactions, by its name, and
            for dropping each interaction, under a name such as "race:smoke".
        linearity: For each curve, the test that a straight line would do.
        overall: The test for dropping all the predictors.
        deviance: -2 times the largest log-likelihood. Firth's penalty changes neither it, `aic` nor
            `nagelkerke`, so they compare between any models of the same rows.
        null_deviance: The same with no predictors.
        aic: The deviance plus twice the number of coefficients.
        nagelkerke: Nagelkerke's R².
        auc: The AUC on the rows that were fitted, which flatters the model.
        hosmer_lemeshow: The test of calibration, in ten groups.
        vif: Each predictor's variance inflation factor.
        influential: The rows without which a coefficient would move by more than its standard error.
        firth: Whether Firth's method was used.
        groups: The column by which the rows were clustered, or None.
        cautions: What to know before reading the numbers, by kind: "leak", "id", "repeated", "copies",
            "redundant", "firth", "groups", "thin", "gaps", "codes", "collinearity" or "influence".
        methods: A paragraph that says what was done.
        level: The confidence level.
        lang: The report's language.
    """

    n: int
    events: int
    dropped: int
    effects: list[Effect]
    summary: Summary
    crude: Summary
    tests: dict[str, Test]
    linearity: dict[str, Test]
    overall: Test
    deviance: float
    null_deviance: float
    aic: float
    nagelkerke: float
    auc: float
    hosmer_lemeshow: Test
    vif: dict[str, float]
    influential: list[Influence]
    firth: bool
    groups: str | None
    cautions: dict[str, str]
    methods: str
    level: float
    lang: str
    _study: Study
    _model: Model
    _compared: list[Compared]

    def sections(self) -> Sequence[Section]:
        """The parts of the report, in its language."""
        lang, study, design = self.lang, self._study, self._study.design
        kinds = ["crude", "adjusted"][: len(design.terms)]
        main = odds_ratio_table([e for e in self.effects if not e.given], kinds, self.level, lang)
        keys = [phrase(key, lang, event=study.event) for key in ("key", "key, adjusted")]
        ratio = pick(lang, en="Likelihood-ratio", tr="Olabilirlik oranı")
        statistic = "Wald F" if study.groups else f"{ratio} {phrase('chi-square', lang)}"
        blocks: dict[str, list[str | ReportTable]] = {
            "data": [wording.rows_used(study, lang)],
            "cautions": list(self.cautions.values()),
            "odds_ratios": [main, " ".join(keys[: len(kinds)])],
            "tests": [table_of_tests(design, self.tests, self.linearity, self.overall, statistic, lang)],
            "fit": [self._fit_table()],
            "methods": [self.methods],
        }
        if self.firth:
            blocks["fit"].append(phrase("unpenalised", lang))
        if design.pairs:
            within = odds_ratio_table([e for e in self.effects if e.given], kinds[1:], self.level, lang)
            blocks["interactions"] = [within, phrase("key, interactions", lang)]
        elif not self.linearity and "redundant" not in self.cautions:  # Else a weight means little alone.
            blocks["coefficients"] = [coefficient_table(self.summary, lang)]
        titles = {key: pick(lang, en=en, tr=tr) for key, (en, tr) in _TITLES.items()}
        return [Section(key, title, blocks[key]) for key, title in titles.items() if blocks.get(key)]

    def to_dict(self, key: str | None = None) -> dict[str, list[Any]]:
        """The odds ratios, one effect a row and named alike in both languages; or a section's table."""
        if key is not None:
            return super().to_dict(key)
        names = [*Effect._fields[:-2]]
        for kind in ("crude", "adjusted"):
            names += [f"{kind}_{part}" for part in ("odds_ratio", "low", "high", "p_value")]
        blank = OddsRatio()
        rows = ((*row[:-2], *(row.crude or blank), *(row.adjusted or blank)) for row in self.effects)
        return dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))

    def forest(self, crude: bool = False, lang: str | None = None) -> list[dict[str, Any]]:
        """The rows of a forest plot of the adjusted or the crude odds ratios, as data that JSON can hold.

        Each has `predictor`, `label`, `depth` (1 under a heading, else 0), `kind` ("heading", "reference" or
        "effect"), `odds_ratio`, `low`, `high`, and those three as `text`. A number not given is None.
        """
        lang, terms = lang or self.lang, self._study.design.terms
        compared = sorted(self._compared, key=lambda each: terms.index(each.comparison.term))
        effects = [row for each in compared for row in effect_rows(each, self._study.positive, lang)]
        return list(forest_rows(effects, "crude" if crude else "adjusted", lang))

    def curve(
        self, predictor: str, by: str | None = None, scale: str = "probability", lang: str | None = None
    ) -> dict[str, Any]:
        """How the outcome changes with one predictor, as data that JSON can hold.

        Args:
            predictor: Its name.
            by: A predictor with a line for each of its levels or quartiles. The default is the first that
                interacts with `predictor`, if one does.
            scale: "probability", with the other predictors at their reference levels and medians, or
                "odds_ratio", against the predictor's own reference level or median.
            lang: The language of its words, if not the report's.

        Returns:
            A dict of `predictor`; `x`, the levels, or numbers from the 1st to the 99th percentile; `lines`,
                each with `label`, `y`, and the pointwise interval's `low` and `high`; `y_label`; `held`, the
                other predictors' values in words; `reference`; and `rug`, some of the values in the data.
        """
        check_choice(scale, "scale", ("probability", "odds_ratio"))
        lang, design = lang or self.lang, self._study.design
        terms = {term.name: term for term in design.terms}
        with speaking(lang):
            term = terms[find_name(predictor, terms)]
            other = next(iter(design.partners(term)), None) if by is None else terms[find_name(by, terms)]
        if other is term:
            raise ValueError(f"by must name another predictor than {predictor!r}.")
        found = curve(self._model, term, other, scale == "odds_ratio", lang)
        return found | {"y_label": phrase(scale, lang, event=self._study.event, reference=found["reference"])}

    def _fit_table(self) -> ReportTable:
        say, test = partial(pick, self.lang), self.hosmer_lemeshow
        measures = {
            say(en="Deviance (-2 log-likelihood)", tr="Sapma (-2 log-olabilirlik)"): Number(
                self.deviance, ".2f"
            ),
            say(en="Null deviance", tr="Boş modelin sapması"): Number(self.null_deviance, ".2f"),
            "AIC": Number(self.aic, ".2f"),
            "Nagelkerke R²": Number(self.nagelkerke),
            say(en="AUC on these same rows", tr="Aynı satırlarda AUC"): Number(self.auc),
        }
        if len(self.vif) > 1:
            measures[say(en="Largest VIF", tr="En büyük VIF")] = Number(max(self.vif.values()), ".2f")
        if self._study.groups is not None:
            del measures["AIC"]  # It counts on independent rows.
        elif test.df:
            name = f"Hosmer-Lemeshow {phrase('chi-square', self.lang)} ({test.df} {say(en='df', tr='sd')})"
            measures[name] = Number(test.statistic, ".2f")
            measures["Hosmer-Lemeshow p"] = Number(test.p_value, "p")
        return ReportTable(
            [say(en="Measure", tr="Ölçü"), say(en="Value", tr="Değer")], list(measures.items())
        )
