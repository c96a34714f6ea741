# ---
# description: "A template for your CSV file: fill in the settings, and get a model, threshold and report."
# ---

# %% [markdown]
# # A template for your data {#top}
#
# Download the notebook, fill in the settings below, and run every cell. Nothing else needs changing. The
# reasons for each step are in the [guide to using your own table](../guides/own-table.md).
#
# With no file, it predicts the sex of the Palmer penguins (Gorman and the Palmer Station LTER; CC0) from
# their measurements.

# %% [markdown]
# ## Settings {#settings}

# %%
PATH = None  # your file, such as "data.csv"
SEPARATOR = ";"  # what stands between columns
DECIMAL = ","  # the decimal mark
THOUSANDS = ""  # "." if a thousand is written 1.000
ENCODING = "utf-8"  # plain CSV from Turkish Excel: "cp1254"
MISSING = [""]  # what means "no value": ["", "-", "NA"]

TARGET = "sex"  # the column to predict
POSITIVE = "female"  # the class that you want to catch
ID = None  # the column that names the person, if any: "customer"
DROP = []  # columns to keep from the model: ["name", "date"]
CATEGORIES = []  # categories with digits in them: ["postcode"]

COST_FP = 1  # the cost of one false alarm
COST_FN = 1  # the cost of one miss

NEW_PATH = None  # a file of new rows to predict
LANG = "en"  # the language of the plots

# %% [markdown]
# ## 1. Read the file {#read}
#
# Every value is first read as text, so that an id such as `0042` stays whole. The file's first line must
# hold the column names. A `UnicodeDecodeError` points to `ENCODING`, and a `ParserError` or `ParserWarning`
# to `SEPARATOR`.

# %%
import re
import warnings
from io import StringIO

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import esik
from esik import plot

# pandas cuts a row longer than the header with only a warning. Stop.
warnings.simplefilter("error", pd.errors.ParserWarning)


def read(source, needed):
    table = pd.read_csv(
        source,
        sep=SEPARATOR,
        encoding=ENCODING,
        dtype=str,
        na_filter=False,
        index_col=False,
    )
    table = table.rename(columns=str.strip)
    table = table.apply(lambda c: c.str.strip().str.normalize("NFC"))
    if absent := [name for name in needed if name not in table]:
        raise ValueError(
            f"The file has no column {absent}. Its columns are {list(table)}. "
            "Check the names in the settings, SEPARATOR and ENCODING."
        )
    return table.mask(table.isin(["", *MISSING])).dropna(how="all")


penguins = pd.DataFrame(esik.datasets.penguins().columns)
example = penguins.to_csv(sep=SEPARATOR, decimal=DECIMAL, index=False)
unused = [TARGET, *DROP, *([ID] if ID else [])]
table = read(PATH or StringIO(example), unused + CATEGORIES)
table.head()

# %% [markdown]
# The label column must hold exactly two values. Rows with no label (`unlabelled`) are left out. If many
# rows are `repeated`, find out why: one record could land in both training and test.

# %%
labelled = table.dropna(subset=TARGET)
classes = labelled[TARGET].value_counts().to_dict()
if len(classes) != 2 or str(POSITIVE) not in classes:
    raise ValueError(
        f"TARGET needs two values, one of them POSITIVE = {POSITIVE!r}. "
        f"It has {len(classes)}: {list(classes)[:10]}."
    )

print(classes)
print("unlabelled:", len(table) - len(labelled))
print("repeated:", labelled.duplicated().sum())

# %% [markdown]
# ## 2. Tell numbers from categories {#columns}
#
# Columns with no digit in them are categories, as are those in `CATEGORIES`. Every other column must hold
# numbers, written as your settings say. On meeting a date, a `12 kg` or the wrong decimal mark, the
# notebook does not guess: it stops and shows you the value.

# %%
if THOUSANDS == DECIMAL:
    raise ValueError("THOUSANDS and DECIMAL must differ.")
point, gap = re.escape(DECIMAL), re.escape(THOUSANDS)
whole = rf"0|[1-9]\d*|[1-9]\d?\d?({gap}\d\d\d)+"  # 0, 1250, 1.250
NUMBER = rf"[-+]?(({whole})({point}\d+)?|{point}\d+)([eE][-+]?\d+)?"


def as_numbers(column):
    text = column.dropna()
    bad = text[~text.str.fullmatch(NUMBER)]
    if len(bad):
        raise ValueError(
            f"{column.name!r} has {bad.iloc[0]!r} in data row "
            f"{bad.index[0] + 1}, which is not a number. Check DECIMAL, "
            "THOUSANDS and MISSING. If the column names a person, make it "
            "the ID. Otherwise list it in DROP or CATEGORIES."
        )
    plain = column.str.replace(THOUSANDS, "").str.replace(DECIMAL, ".")
    return plain.astype(float)


X = labelled.drop(columns=unused).dropna(axis=1, how="all")
y = labelled[TARGET] == str(POSITIVE)
numbers = [c for c in X if c not in CATEGORIES and X[c].str.contains(r"\d").any()]
categories = [c for c in X if c not in numbers]
X[numbers] = X[numbers].apply(as_numbers)

if crowded := [c for c in categories if X[c].nunique() > min(200, len(X) / 2)]:
    raise ValueError(f"{crowded}: too many categories. Use ID or DROP.")

for name in categories:
    print(f"{name}:", sorted(X[name].dropna().unique()))
pd.DataFrame(
    {"first": X.iloc[0], "distinct": X.nunique(), "missing": X.isna().sum()},
)

# %% [markdown]
# Compare the `first` values with those in your file. `Leeds` and `leeds` count as two categories, so mend
# such spellings in the file. If a row number or a customer number is still there, put it in `ID` or `DROP`.
#
# ## 3. Set the test set aside {#split}
#
# A quarter of the data waits until the last step. If you gave an `ID`, all of a person's rows stay on one
# side. The split is random; to predict the future, make `test` the newest rows and `train` the earlier
# ones.

# %%
people = labelled[ID] if ID else pd.Series(range(len(y)))
train, test = esik.train_test_split(np.arange(len(y)), stratify=y, groups=people)
X_train, y_train = X.iloc[train], y.iloc[train]

for name, rows in [("train", train), ("test", test)]:
    who, is_positive = people.to_numpy()[rows], y.to_numpy()[rows]
    positive, negative = len(set(who[is_positive])), len(set(who[~is_positive]))
    print(f"{name:5} rows={len(rows)} {positive=} {negative=}")

# %% [markdown]
# `positive` and `negative` count the different people in each class. If the test has only a handful in
# either, its result is mostly luck, however many rows there are. In that case, report the cross-validated
# result of step 5 as well.

# %% [markdown]
# ## 4. Look for leaks {#leaks}
#
# `prepare` fills missing numbers with the median, notes in a column of its own which were missing, and
# scales them all. Each category gets a 0/1 column. Below are the columns that rank best on their own. Ask
# of each: *will I know this when the decision is made?* If not, add it to `DROP`.

# %%
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

fill = SimpleImputer(
    strategy="median",
    add_indicator=True,
    keep_empty_features=True,
)
dummies = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
prepare = make_column_transformer(
    (make_pipeline(fill, StandardScaler()), numbers),
    (dummies, categories),
    verbose_feature_names_out=False,
)

columns = prepare.fit_transform(X_train).T
auc = np.array([esik.roc_auc_score(y_train, c) for c in columns])
alone = pd.Series(np.maximum(auc, 1 - auc), prepare.get_feature_names_out())
alone.nlargest(5).round(3).to_frame("AUC")

# %% [markdown]
# ## 5. Choose the penalty {#penalty}
#
# Each training row gets its probability from a model that has not seen it, and `prepare` is learnt afresh
# in each fold. The `l2` with the lowest log loss wins. If it cannot beat giving everyone the same
# probability (`constant`), your columns say little about the label.


# %%
def make_model(l2):
    return make_pipeline(prepare, esik.LogisticRegression(l2=l2))


held_out, loss = {}, {}
for l2 in [0.01, 0.1, 1, 10, 100, 1000]:
    held_out[l2] = esik.cross_val_predict(
        make_model(l2),
        X_train,
        y_train,
        groups=people.iloc[train],
        method="predict_proba",
    )[:, 1]
    loss[l2] = esik.log_loss(y_train, held_out[l2])
    print(f"{l2=:<5} loss={loss[l2]:.3f}")

constant = np.full(len(train), y_train.mean())
print(f"constant loss={esik.log_loss(y_train, constant):.3f}")
l2 = min(loss, key=loss.get)
print(f"chosen: {l2=} AUC={esik.roc_auc_score(y_train, held_out[l2]):.3f}")

# %% [markdown]
# ## 6. Set the threshold {#threshold}
#
# The threshold [follows from the costs](../lessons/13-calibration-and-cost.md#cost). Still on the training
# rows alone, we compare it with two decisions that need no model: flag nobody, and flag everybody. Unless
# the model is cheaper than both, it is of no use at these costs.

# %% alt="Total cost on the training rows against the threshold. A vertical line marks the chosen one."
threshold = COST_FP / (COST_FP + COST_FN)
print(f"{threshold=:.3f}")
for name, t in [("model", threshold), ("flag_none", np.inf), ("flag_all", 0)]:
    _, fp, fn, _ = esik.confusion_counts(y_train, held_out[l2] >= t)
    print(f"{name:9} cost={COST_FP * fp + COST_FN * fn}")

ax = plot.cost_curve(y_train, held_out[l2], COST_FP, COST_FN, lang=LANG)
ax.axvline(threshold, color=plot.GREY, linestyle="--")
plt.show()

# %% [markdown]
# ## 7. Open the test set once {#test}
#
# Do not look here until your settings are final. In the report, `True` is your positive class. Read each
# number with its interval; the [guide to metrics](../guides/which-metric.md) says which to lead with.

# %%
model = make_model(l2).fit(X_train, y_train)
report = esik.evaluate(
    y.iloc[test],
    model.predict_proba(X.iloc[test])[:, 1],
    threshold=threshold,
    groups=None if people.is_unique else people.iloc[test],
)
print(report)

# %% alt="The test's confusion matrix, ROC and precision-recall curves, and reliability diagram."
report.plot(lang=LANG)
plt.show()

# %% [markdown]
# ## 8. Use it on new rows {#predict}
#
# The file at `NEW_PATH` must be in the same format as the first, and needs no label column. Without one,
# the test rows stand in for it. To save the result, remove the `#` from the last line.

# %%
new = read(NEW_PATH, list(X)) if NEW_PATH else labelled.iloc[test]
X_new = new[list(X)].copy()
X_new[numbers] = X_new[numbers].apply(as_numbers)

p = model.predict_proba(X_new)[:, 1]
result = new.assign(probability=p, flagged=p >= threshold)
result[["probability", "flagged"]].head().round(3)
# result.to_csv("predictions.csv", sep=SEPARATOR, decimal=DECIMAL, encoding=ENCODING, index=False)
