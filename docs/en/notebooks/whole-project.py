# ---
# description: "The project of lesson 15 in one notebook: split, model, threshold and report, with plots."
# given:
#   "3": the cost to try
#   "4.0": the version of the data's licence
# ---

# %% [markdown]
# # The project notebook {#top}
#
# This notebook runs the steps of [lesson 15](../lessons/15-whole-project.md) in one piece, and reaches the
# same results. Unlike a lesson's blocks, its cells build on one another, so run them in order.
#
# The data is the Wisconsin breast cancer table (Wolberg, Mangasarian and Street; CC BY 4.0). This is an
# exercise, and the model is not fit for medical decisions.
#
# ## 1. Write the question first {#question}
#
# Which masses should go for further tests? Malignant is the positive class, and we count one miss as nine
# false alarms. We will choose the model by log loss, and report recall and specificity.

# %%
import matplotlib.pyplot as plt
import numpy as np

import esik
from esik import plot

COST_FP, COST_FN = 1, 9
LANG = "en"  # the language of the plots
NAMES = {"tr": ["iyi huylu", "kötü huylu"], "en": ["benign", "malignant"]}

# %% [markdown]
# ## 2. Set the test set aside {#split}
#
# `X_test` and `y_test` wait until the sixth step.

# %%
data = esik.datasets.breast_cancer()
X, X_test, y, y_test = esik.train_test_split(data.X, data.y, stratify=data.y)
print(f"train: rows={len(y)} malignant={y.sum()}")
print(f"test:  rows={len(y_test)} malignant={y_test.sum()}")

# %% [markdown]
# ## 3. Look at the training data {#look}
#
# We look for missing values, repeated rows, differences of scale, and any column that is suspiciously good
# on its own.

# %%
print("missing:", np.isnan(X).sum())
print("repeated:", len(X) - len(np.unique(X, axis=0)))
sd = X.std(axis=0)
print(f"sd: {sd.min():.3f} ... {sd.max():.0f}")

columns = dict(zip(data.feature_names, X.T, strict=True))
auc = {name: esik.roc_auc_score(y, x) for name, x in columns.items()}
# a column may also run the other way
auc = {name: max(a, 1 - a) for name, a in auc.items()}
for name in sorted(auc, key=auc.get, reverse=True)[:3]:
    print(f"AUC={auc[name]:.3f} {name}")

# %% alt="Smoothness against perimeter. Benign masses gather on the left, malignant ones on the right."
pair = ["worst perimeter", "worst smoothness"]
plot.classes({c: columns[c] for c in pair}, y, names=NAMES[LANG], lang=LANG)
plt.show()

# %% [markdown]
# The best columns measure the size of the nuclei. They will be known when the decision is made, so this is
# not [leakage](../reference/glossary.md#leakage). The scales differ widely, and as we will use a penalty,
# we standardise.
#
# ## 4. Set a baseline, then beat it {#baseline}
#
# We have two [baselines](../reference/glossary.md#baseline): the same probability for everyone, and the
# best column alone. `out_of_fold` gives each row a probability from a model that has not seen it, with the
# scaling learnt inside the fold.


# %%
def fit_and_predict(X, y, X_new, l2):
    mean, sd = X.mean(axis=0), X.std(axis=0)
    model = esik.LogisticRegression(l2=l2).fit((X - mean) / sd, y)
    return model.predict_proba((X_new - mean) / sd)[:, 1]


def out_of_fold(X, l2, seed=0):
    p = np.zeros(len(y))
    for train, valid in esik.kfold_splits(y, random_state=seed):
        p[valid] = fit_and_predict(X[train], y[train], X[valid], l2)
    return p


constant = np.full(len(y), y.mean())
one_column = out_of_fold(columns["worst perimeter"][:, None], l2=0)
print(f"constant   loss={esik.log_loss(y, constant):.3f}")
print(f"one_column loss={esik.log_loss(y, one_column):.3f}")

# %% [markdown]
# The candidates are the first 10 columns or all 30, each with three penalties. So that luck does not
# decide, we try three shuffles and take the lowest mean loss.
# <!-- numbers: 10, datasets.breast_cancer().X.shape[1] -->

# %%
held_out, loss = {}, {}
for width in [10, 30]:
    for l2 in [0.1, 1, 10]:
        runs = [out_of_fold(X[:, :width], l2, seed) for seed in range(3)]
        losses = [esik.log_loss(y, p) for p in runs]
        held_out[width, l2], loss[width, l2] = runs, np.mean(losses)
        print(f"columns={width} {l2=:<3}", *[f"{v:.3f}" for v in losses])

width, l2 = min(loss, key=loss.get)
print(f"chosen: columns={width} {l2=}")

# %% [markdown]
# ## 5. Choose the threshold {#threshold}
#
# If the probabilities are calibrated, the cheapest [threshold](../reference/glossary.md#threshold) is:
#
# $$
# t = \frac{c_{\mathrm{FP}}}{c_{\mathrm{FP}} + c_{\mathrm{FN}}}
# $$
#
# We compare it, on the training rows, with the usual threshold and with the one that a search finds.

# %% alt="Cost against threshold for three shuffles. All three are low around the formula's threshold."
threshold = COST_FP / (COST_FP + COST_FN)
_, ax = plt.subplots(layout="constrained")

for seed, p in enumerate(held_out[width, l2]):
    print(f"{seed=}")
    best = esik.best_threshold(y, p, cost_fp=COST_FP, cost_fn=COST_FN)
    for t in [0.5, threshold, best]:
        _, fp, fn, _ = esik.confusion_counts(y, p >= t)
        cost = COST_FP * fp + COST_FN * fn
        print(f"  {t=:.3f} FP={fp:<2} FN={fn:<2} {cost=}")
    plot.cost_curve(y, p, COST_FP, COST_FN, ax=ax, lang=LANG)

ax.get_legend().remove()
ax.axvline(threshold, color=plot.GREY, linestyle="--")
ax.set(xlim=(0, 0.9), ylim=(0, 300))
plt.show()

# %% [markdown]
# Each curve is one shuffle. The searched thresholds (the dots) wander on both sides of the formula's (the
# vertical line). There is no reason to leave the formula.
#
# ## 6. Open the test set once {#test}
#
# Every decision is made. We fit the model on all the training rows, and measure it on the test rows.
# `print(report)` shows all the other metrics too.

# %%
p_test = fit_and_predict(X[:, :width], y, X_test[:, :width], l2)
report = esik.evaluate(y_test, p_test, threshold=threshold)
tp, fp, fn, tn = report.counts
print(f"TP={tp} FP={fp} FN={fn} TN={tn}")
for name in ["recall", "specificity", "auc"]:
    m = report.metrics[name]
    print(f"{name:11} {m.estimate:.3f} [{m.low:.3f}, {m.high:.3f}]")

# %% alt="The test's confusion matrix, ROC and precision-recall curves, and reliability diagram."
report.plot(lang=LANG)
plt.show()

# %% [markdown]
# Was it a lucky split? We run the same recipe on 50 random splits, and look at the lowest, median and
# highest result. This is no new test; it only shows how much the result depends on the split.

# %%
X_all, y_all = data.X[:, :width], data.y
scores = {"recall": [], "specificity": [], "auc": []}
for train, test in esik.shuffle_splits(y_all, 50, test_size=0.25, stratify=True):
    p = fit_and_predict(X_all[train], y_all[train], X_all[test], l2)
    metrics = esik.evaluate(y_all[test], p, threshold=threshold).metrics
    for name, values in scores.items():
        values.append(metrics[name].estimate)

for name, values in scores.items():
    low, middle, high = np.percentile(values, [0, 50, 100])
    print(f"{name:11} {low:.3f} {middle:.3f} {high:.3f}")

# %% [markdown]
# ## 7. Write the report {#report}
#
# We give the two metrics that we promised, with their counts and intervals. The
# [lesson](../lessons/15-whole-project.md#report) has a sample report, with the method and the limits too.

# %%
tp, fp, fn, tn = report.counts
for name, right, wrong in [("recall", tp, fn), ("specificity", tn, fp)]:
    m = report.metrics[name]
    share = f"{right}/{right + wrong} = {m.estimate:.2f}"
    print(f"{name:11} {share} [{m.low:.2f}, {m.high:.2f}]")

# %% [markdown]
# !!! tip "Try this"
#
#     Set `COST_FN` to 3 and run it all again. Which of the threshold, recall and AUC have changed? This is
# only an experiment: do not choose the costs by the test result.
#
# To take the same steps on a file of your own, use the [template](own-data.py).
