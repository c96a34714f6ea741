"""The table of a fit's coefficients, with their uncertainty where that holds."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from esik.display import Number, Report, ReportTable, Section, show
from esik.distributions import chi_square_tail, two_sided_p, z_critical
from esik.inputs.labels import positive_class
from esik.language import pick
from esik.loss import Floats
from esik.model.errors import redundancy_message
from esik.model.inference import Inference

_NOTES = {
    "penalty": (
        "No standard errors: they do not hold under a penalty. Fit with l2=0,\n"
        "and with firth=True if the classes are separated or the rows are few.",
        "Standart hata verilmedi: cezalı modelde geçerli olmaz. l2=0 ile eğit;\n"
        "sınıflar ayrışıyorsa ya da satır azsa firth=True da ekle.",
    ),
    "fractions": (
        "No standard errors: they hold only if sample_weight is whole counts of rows.",
        "Standart hata verilmedi: yalnızca sample_weight satır sayısı olduğunda geçerlidir.",
    ),
    "class weights": (
        "No standard errors: sample_weight depends on the class, so it is not\n"
        "counts of independent rows. For intervals, fit without it.",
        "Standart hata verilmedi: sample_weight sınıfa bağlı, yani bağımsız\n"
        "satırların sayısı değil. Güven aralığı için ağırlıksız eğit.",
    ),
    "survey weights": (
        "No standard errors: sample_weight looks like survey weights, not counts of\n"
        "independent rows. Fit without it, or use software for survey designs.\n"
        "If they are counts, add up the rows that share their columns and class.",
        "Standart hata verilmedi: sample_weight bağımsız satırların sayısına değil, anket\n"
        "ağırlığına benziyor. Ağırlıksız eğit ya da örneklem tasarımını bilen bir yazılım kullan.\n"
        "Gerçekten sayımsa, sütunları ve sınıfı aynı olan satırları topla.",
    ),
    "thin": (
        "No intervals: with so few rows for each column, the estimates are too far\n"
        "from 0 and intervals would not hold. Fit with firth=True, or fewer columns.",
        "Güven aralığı verilmedi: sütun başına satır az olduğundan kestirimler abartılı\n"
        "çıkar ve aralıklar tutmaz. firth=True ile ya da daha az sütunla eğit.",
    ),
    "counts": (
        "sample_weight is read as counts: a weight of 3 is three independent rows.",
        "sample_weight satır sayısı olarak okundu: 3, üç bağımsız satır demektir.",
    ),
    "firth": ("Fitted by Firth's method.", "Firth yöntemiyle eğitildi."),
    "not wald": (
        "Wald's intervals could be too narrow here.",
        "Wald aralıkları burada fazla dar çıkabilirdi.",
    ),
    "no rows": (
        "No intervals: they need the training rows, which a saved model does not hold.\n"
        "Fit it again, or ask for this summary before saving.",
        "Güven aralığı verilmedi: eğitim satırları gerekir, kaydedilen model ise onları\n"
        "saklamaz. Modeli yeniden eğit ya da özeti, modeli kaydetmeden önce al.",
    ),
    "profile": (
        "Profile-likelihood intervals, with likelihood-ratio p-values.",
        "Aralıklar profil olabilirlikten, p değerleri olabilirlik oranı testinden.",
    ),
}
_NO_ERRORS = {"penalty", "fractions", "class weights", "survey weights", "thin"}


class Estimates(NamedTuple):
    """On the scale of log-odds, one for each contrast. What cannot be known is NaN."""

    value: Floats
    std_error: Floats
    low: Floats
    high: Floats
    p_value: Floats

    @classmethod
    def wald(cls, value: Floats, std_error: Floats, level: float) -> "Estimates":
        """With the normal distribution's intervals and p-values."""
        reach, z = z_critical(level) * std_error, value / std_error
        p_value = np.array([two_sided_p(each) for each in z.tolist()])
        return cls(value, std_error, value - reach, value + reach, p_value)

    def times(self, factor: float) -> "Estimates":
        """Those of the contrasts times a factor."""
        value, error, low, high, p_value = self
        low, high = (low, high) if factor > 0 else (high, low)
        return Estimates(value * factor + 0.0, error * abs(factor), low * factor, high * factor, p_value)


@dataclass(frozen=True, repr=False, eq=False)
class Summary(Report):
    """A fit's coefficients, the intercept first. Each array has shape (d + 1,).

    With more than two classes, those of each class against the first follow one another. Intervals and
    p-values assume independent rows. Where they would not hold, they and the standard errors are NaN, and
    `notes` says why. It prints as a table, and has `to_frame()` and `save(path)`.

    Attributes:
        names: "intercept", then the columns' names, or x0, x1, ... if they had none.
        estimate: The change in log-odds for one more unit of the column.
        std_error: The standard error of the estimate.
        p_value: The two-sided p-value for a true weight of 0.
        low: The lower end of the estimate's confidence interval.
        high: Its upper end.
        level: The confidence level of the intervals.
        title: Which class is modelled, against which.
        notes: What to know before reading the numbers.
        lang: The language in which it prints.

    Examples:
        >>> from esik import LogisticRegression
        >>> dose, cured = [0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]
        >>> summary = LogisticRegression().fit({"dose": dose}, cured).summary()
        >>> summary.names, summary.odds_ratio.round(3).tolist()
        (['intercept', 'dose'], [0.333, 9.0])
    """

    names: list[str]
    estimate: Floats
    std_error: Floats
    low: Floats
    high: Floats
    p_value: Floats
    level: float
    title: str
    notes: list[str]
    lang: str = "en"

    @property
    def z(self) -> Floats:
        """The estimate over its standard error."""
        return self.estimate / self.std_error

    @property
    def odds_ratio(self) -> Floats:
        """exp(estimate). For the intercept, the odds when every column is 0."""
        return _odds(self.estimate)

    @property
    def odds_ratio_low(self) -> Floats:
        """exp(low)."""
        return _odds(self.low)

    @property
    def odds_ratio_high(self) -> Floats:
        """exp(high)."""
        return _odds(self.high)

    def sections(self) -> list[Section]:
        """One table. The interval that it shows is the odds ratio's."""
        decimals = len(f"{100 * self.level:g}".partition(".")[2])
        share = show(Number(self.level, f".{decimals}%"), self.lang)
        header = pick(
            self.lang,
            en=["estimate", "std error", "p-value", "odds ratio", f"{share} low", f"{share} high"],
            tr=["kestirim", "std. hata", "p değeri", "odds oranı", f"{share} alt", f"{share} üst"],
        )
        odds = self.odds_ratio, self.odds_ratio_low, self.odds_ratio_high
        values = self.estimate, self.std_error, self.p_value, *odds
        columns: dict[str, Any] = {"": self.names}
        for j in (0, 3) if np.isnan(self.std_error).all() else range(6):
            columns[header[j]] = [Number(value, "p" if j == 2 else "auto") for value in values[j].tolist()]
        return [Section("coefficients", "", [self.title, ReportTable.from_columns(columns), *self.notes])]


@np.errstate(over="ignore")
def _odds(log_odds: Floats) -> Floats:
    return np.exp(log_odds)


@dataclass
class Coefficients:
    """What a model keeps for its summaries. All but `fit`, which holds the rows, is saved in a pickle.

    Attributes:
        names: The columns' names, if they had any.
        classes: The reference class, and then the others in the order of `estimate`.
        notes: Keys of `_NOTES`.
        profiles: By level, the low ends, high ends and p-values that have been worked out.
    """

    names: list[str] | None
    classes: list[Any]
    estimate: Floats
    redundant: list[str]
    notes: list[str]
    std_error: Floats | None = None
    profiles: dict[float, Floats] = field(default_factory=dict)
    fit: Inference | None = None

    def __post_init__(self) -> None:
        if _NO_ERRORS.intersection(self.notes):
            self.fit = None

    def std_errors(self) -> Floats:
        """The standard errors, or NaN where they would not hold."""
        if self.std_error is None:
            if self.fit and "counts" in self.notes and not self.fit.weights_can_be_counts:
                self.fit, self.notes[-1] = None, "survey weights"
            if self.fit and not self.fit.wald_holds and "firth" not in self.notes:
                self.fit, self.notes = None, ["thin"]
            elif self.fit and (not self.fit.wald_holds or self.fit.has_rare_cell):
                self.notes.append("not wald")
            self.std_error = self.fit.std_error if self.fit else np.full(len(self.estimate), np.nan)
        return self.std_error

    def summary(self, level: float, is_profile: bool, pos_label: object, lang: str) -> Summary:
        found = Estimates.wald(self.estimate, self.std_errors(), level)
        keys, (first, *others) = list(self.notes), self.classes
        if "not wald" in keys and not (is_profile or self.fit or level in self.profiles):
            found = Estimates(*found[:2], *np.full((3, len(self.estimate)), np.nan))
            keys.append("no rows")
        elif "not wald" in keys or (is_profile and not _NO_ERRORS.intersection(keys)):
            found = Estimates(*found[:2], *self.profile(level))
            keys.append("thin" if np.isnan(found.low).all() else "profile")
        numbered = (f"x{j}" for j in range(len(self.estimate) // len(others) - 1))
        names = [pick(lang, en="intercept", tr="sabit terim"), *(self.names or numbered)]
        if len(others) > 1:
            if pos_label is not None:
                raise ValueError(
                    f"pos_label is for two classes. These {len(self.classes)} are read against the first, "
                    f"{first!r}. To choose another, give y as an ordered categorical that starts with it."
                )
            names = [f"{label}: {name}" for label in others for name in names]
        elif pos_label is not None and positive_class(self.classes, pos_label, "y") == first:
            first, others, found = others[0], [first], found.times(-1)
        named = ", ".join(map(repr, others))
        title = pick(
            lang,
            en=f"Log-odds of class{'es' * (len(others) > 1)} {named} against {first!r}",
            tr=f"Logit: {named} (referans sınıf: {first!r})",
        )
        notes = [pick(lang, en=_NOTES[key][0], tr=_NOTES[key][1]) for key in keys]
        if self.redundant:
            notes.append(redundancy_message(self.redundant, lang))
        value, error, low, high, p_value = np.array(found)  # Copies, which the caller may change.
        return Summary(names, value, error, low, high, p_value, level, title, notes, lang)

    def profile(self, level: float) -> Floats:
        """The low ends, high ends and p-values, or NaN where they would not hold."""
        if level not in self.profiles:
            if self.fit is None:
                raise ValueError(
                    "Profile intervals need the training rows, which a saved or copied model does not hold. "
                    "Fit it again, or ask for this summary before saving: its intervals are then kept."
                )
            if self.fit.is_thin:
                self.profiles[level] = np.full((3, len(self.estimate)), np.nan)
            else:
                low, high, statistics = self.fit.profile((-1, 1, 0), level)
                self.profiles[level] = np.array([low, high, [chi_square_tail(x, 1) for x in statistics]])
        return self.profiles[level]
