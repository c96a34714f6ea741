# ---
# description: "10. dersin dört öğrenme eğrisini kendin çiz, sonra modelleri değiştirip yeniden dene."
# ---

# %% [markdown]
# # Dört öğrenme eğrisi {#top}
#
# Hangi model daha çok veriden yararlanır, hangisi yerinde sayar? Bu defter
# [10. dersteki](../lessons/10-learning-curves.md#four-models) dört
# [öğrenme eğrisini](../reference/glossary.md#learning-curve) hesaplayıp çizer. Hücreleri sırayla çalıştır.
#
# ## Veri {#data}
#
# Her satır, elle yazılmış bir rakamın 8×8 piksellik resmi: 64 öznitelik, on sınıf.

# %% alt="Sıfırdan dokuza kadar el yazısı rakamların sekize sekiz piksellik resimleri."
import matplotlib.pyplot as plt

import esik
from esik import plot

LANG = "tr"  # grafiklerin dili

data = esik.datasets.digits()
print(data.X.shape)

_, axes = plt.subplots(1, 10, figsize=(7, 0.8))
for digit, ax in enumerate(axes):
    ax.imshow(data.X[data.y == digit][0].reshape(8, 8), cmap="gray_r")
    ax.axis("off")
plt.show()

# %% [markdown]
# ## Modeller {#models}
#
# Dört model de scikit-learn'den geliyor. Lojistik regresyon için pikselleri 16'ya bölerek ölçekliyoruz.
# Hepsi aynı bölmelerde ölçülüyor. Defter çabuk bitsin diye üç bölmeyle yetindik; derste 10 (naif Bayes için
# 100) bölme var, bu yüzden sayılar biraz ayrılabilir.

# %%
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

SPLITS = 3
trials = [
    (GaussianNB(), data.X),
    (SVC(kernel="rbf", gamma=0.001), data.X),
    (LogisticRegression(solver="newton-cg"), data.X / 16),
    (RandomForestClassifier(30, random_state=0), data.X),
]

splits = esik.shuffle_splits(data.y, SPLITS)
curves = {}
for model, X in trials:
    name = type(model).__name__
    curves[name] = esik.learning_curve(model, X, data.y, cv=splits)

for name, curve in curves.items():
    print(name)
    print("  rows      ", *[f"{n:4}" for n in curve.train_sizes])
    print("  train     ", *[f"{s.mean():.2f}" for s in curve.train_scores])
    print("  validation", *[f"{s.mean():.2f}" for s in curve.validation_scores])

# %% [markdown]
# ## Eğriler {#curves}
#
# Dört grafiğin eksenleri ortak; öyle olmasa her eğri kendi aralığına yayılır ve hepsi aynı derecede iyi
# görünürdü.

# %% alt="Dört öğrenme eğrisi. Naif Bayes'in çizgileri alçakta buluşuyor, ötekilerinki tepeye yaklaşıyor."
_, axes = plt.subplots(
    2,
    2,
    figsize=(7, 6),
    sharex=True,
    sharey=True,
    layout="constrained",
)
for ax, (name, curve) in zip(axes.flat, curves.items(), strict=True):
    plot.learning_curve(curve, ax=ax, lang=LANG).set_title(name)
    ax.get_legend().remove()
    ax.label_outer()
axes[0, 1].legend(loc="lower right", frameon=False)
plt.show()

# %% [markdown]
# Naif Bayes'in (`GaussianNB`) iki çizgisi alçakta buluşuyor:
# [eksik öğrenme](../reference/glossary.md#underfitting). Ona daha çok resim vermek işe yaramaz. Rastgele
# orman az veride eğitim satırlarını ezberliyor ama yenilerinde zorlanıyor:
# [aşırı öğrenme](../reference/glossary.md#overfitting). Veri arttıkça açıklık daralıyor. En yükseğe destek
# vektör makinesi (`SVC`) çıkıyor.
#
# ## Kendin dene {#try}
#
# Her değişiklikten önce eğrinin neye benzeyeceğini tahmin et.
#
# - `gamma` değerini on katına çıkar. Eğitim notu değişiyor mu? Ya doğrulama notu?
# - Ormana `max_depth=2` ver. Eğrisi öteki üç modelden hangisininkine benzedi?
# - `SPLITS` değerini 10 yap. Bantlar daralıyor mu, yoksa yalnızca çizgiler mi düzgünleşiyor?
