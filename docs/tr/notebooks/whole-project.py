# ---
# description: "15. dersin projesi tek defterde: bölme, model, eşik ve test raporu, grafikleriyle."
# given:
#   "3": the cost to try
#   "4.0": the version of the data's licence
# ---

# %% [markdown]
# # Proje defteri {#top}
#
# Bu defter [15. dersin](../lessons/15-whole-project.md) adımlarını tek parça hâlinde çalıştırır ve aynı
# sonuçlara varır. Derslerdeki blokların tersine, hücreler birbirine dayanır; onları sırayla çalıştır.
#
# Verimiz Wisconsin meme kanseri tablosu (Wolberg, Mangasarian ve Street; CC BY 4.0). Bu bir alıştırmadır;
# çıkan model tıbbi karar vermek için kullanılamaz.
#
# ## 1. Önce soruyu yaz {#question}
#
# Hangi kitleler ileri incelemeye gitsin? Pozitif sınıf kötü huylu kitle; bir kaçırmayı dokuz yanlış alarma
# denk sayıyoruz. Modeli log kaybıyla seçecek, duyarlılığı ve özgüllüğü raporlayacağız.

# %%
import matplotlib.pyplot as plt
import numpy as np

import esik
from esik import plot

COST_FP, COST_FN = 1, 9
LANG = "tr"  # grafiklerin dili
NAMES = {"tr": ["iyi huylu", "kötü huylu"], "en": ["benign", "malignant"]}

# %% [markdown]
# ## 2. Test kümesini ayır {#split}
#
# `X_test` ile `y_test` altıncı adıma kadar kenarda bekleyecek.

# %%
data = esik.datasets.breast_cancer()
X, X_test, y, y_test = esik.train_test_split(data.X, data.y, stratify=data.y)
print(f"train: rows={len(y)} malignant={y.sum()}")
print(f"test:  rows={len(y_test)} malignant={y_test.sum()}")

# %% [markdown]
# ## 3. Eğitim verisine bak {#look}
#
# Eksik değer, yinelenen satır, ölçek farkı ve tek başına şüphe uyandıracak kadar iyi bir sütun arıyoruz.

# %%
print("missing:", np.isnan(X).sum())
print("repeated:", len(X) - len(np.unique(X, axis=0)))
sd = X.std(axis=0)
print(f"sd: {sd.min():.3f} ... {sd.max():.0f}")

columns = dict(zip(data.feature_names, X.T, strict=True))
auc = {name: esik.roc_auc_score(y, x) for name, x in columns.items()}
# bir sütun ters yönde de işleyebilir
auc = {name: max(a, 1 - a) for name, a in auc.items()}
for name in sorted(auc, key=auc.get, reverse=True)[:3]:
    print(f"AUC={auc[name]:.3f} {name}")

# %% alt="Çevreye karşı pürüzsüzlük. İyi huylular solda, kötü huylular sağda toplanıyor."
pair = ["worst perimeter", "worst smoothness"]
plot.classes({c: columns[c] for c in pair}, y, names=NAMES[LANG], lang=LANG)
plt.show()

# %% [markdown]
# En iyi sütunlar çekirdeklerin büyüklüğünü ölçüyor. Bu ölçümler karar anında elimizde olacak; yani
# [sızıntı](../reference/glossary.md#leakage) yok. Ölçekler ise çok farklı: Ceza kullanacağımız için
# standartlaştıracağız.
#
# ## 4. Taban çizgisini koy, sonra onu geç {#baseline}
#
# İki [taban çizgimiz](../reference/glossary.md#baseline) var: herkese aynı olasılığı söylemek ve yalnızca
# en iyi sütunu kullanmak. `out_of_fold` her satıra, onu görmemiş bir modelden olasılık verir; ölçekleme de
# katın içinde öğrenilir.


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
# Adaylar: ilk 10 sütun ya da 30 sütunun hepsi, her biri için üç ceza. Sonuç şansa kalmasın diye üç
# karıştırmayla deniyor, ortalama kaybı en düşük olanı alıyoruz.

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
# ## 5. Eşiği seç {#threshold}
#
# Olasılıklar kalibreyse en ucuz [eşik](../reference/glossary.md#threshold) şudur:
#
# $$
# t = \frac{c_{\mathrm{FP}}}{c_{\mathrm{FP}} + c_{\mathrm{FN}}}
# $$
#
# Onu eğitim satırlarında, alışılmış eşikle ve aramanın bulduğu eşikle karşılaştıralım.

# %% alt="Üç karıştırmada maliyet, eşiğe karşı. Üç eğri de formülün eşiği dolayında alçak."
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
# Her eğri bir karıştırma. Aranan eşikler (noktalar), formülün eşiğinin (dikey çizgi) iki yanında geziniyor.
# Formülden ayrılmak için bir neden yok.
#
# ## 6. Test kümesini bir kez aç {#test}
#
# Bütün kararlar verildi. Modeli eğitim satırlarının tamamıyla eğitip test satırlarında ölçüyoruz.
# Öteki ölçütleri de görmek için `print(report)` yaz.

# %%
p_test = fit_and_predict(X[:, :width], y, X_test[:, :width], l2)
report = esik.evaluate(y_test, p_test, threshold=threshold)
tp, fp, fn, tn = report.counts
print(f"TP={tp} FP={fp} FN={fn} TN={tn}")
for name in ["recall", "specificity", "auc"]:
    m = report.metrics[name]
    print(f"{name:11} {m.estimate:.3f} [{m.low:.3f}, {m.high:.3f}]")

# %% alt="Testin karışıklık matrisi, ROC ve kesinlik-duyarlılık eğrileri, güvenilirlik diyagramı."
report.plot(lang=LANG)
plt.show()

# %% [markdown]
# Şanslı bir bölmeye mi denk geldik? Aynı tarifi 50 rastgele bölmede çalıştırıp en düşük, ortanca ve en
# yüksek sonuca bakalım. Bu yeni bir test değildir; yalnızca sonucun bölmeye ne kadar bağlı olduğunu
# gösterir.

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
# ## 7. Raporu yaz {#report}
#
# Baştan söz verdiğimiz iki ölçütü, sayımları ve aralıklarıyla veriyoruz. Yöntemi ve sınırları da anlatan
# örnek bir rapor [derste](../lessons/15-whole-project.md#report) var.

# %%
tp, fp, fn, tn = report.counts
for name, right, wrong in [("recall", tp, fn), ("specificity", tn, fp)]:
    m = report.metrics[name]
    share = f"{right}/{right + wrong} = {m.estimate:.2f}"
    print(f"{name:11} {share} [{m.low:.2f}, {m.high:.2f}]")

# %% [markdown]
# !!! tip "Dene"
#
#     `COST_FN` değerini 3 yapıp defteri baştan çalıştır. Eşik, duyarlılık ve AUC'den hangileri değişti? Bu
# yalnızca bir deney; maliyetleri test sonucuna bakarak seçme.
#
# Aynı adımları kendi dosyanda atmak için [şablonu](own-data.py) kullan.
