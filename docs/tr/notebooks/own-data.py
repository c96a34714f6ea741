# ---
# description: "Kendi CSV dosyan için hazır defter: Ayarları doldur; modeli, eşiği ve raporu al."
# ---

# %% [markdown]
# # Kendi verin için şablon {#top}
#
# Defteri indir, aşağıdaki ayarları doldur ve bütün hücreleri çalıştır. Başka bir yeri değiştirmen gerekmez.
# Adımların gerekçesi [kendi tablonla çalışma kılavuzunda](../guides/own-table.md).
#
# Dosya vermezsen defter, Palmer penguenlerinin (Gorman ve Palmer Station LTER; CC0) ölçümlerinden
# cinsiyetlerini tahmin eder.

# %% [markdown]
# ## Ayarlar {#settings}

# %%
PATH = None  # dosyan, örneğin "veri.csv"
SEPARATOR = ";"  # sütunların arasındaki işaret
DECIMAL = ","  # ondalık işareti
THOUSANDS = ""  # sayılar 1.250 gibi yazılmışsa "."
ENCODING = "utf-8"  # Türkçe Excel'in düz CSV'si: "cp1254"
MISSING = [""]  # "değer yok" demek olanlar: ["", "-", "NA"]

TARGET = "sex"  # tahmin edilecek sütun
POSITIVE = "female"  # yakalamak istediğin sınıf
ID = None  # kişiyi belirten sütun, varsa: "müşteri no"
DROP = []  # modelin görmeyeceği sütunlar: ["ad", "tarih"]
CATEGORIES = []  # içinde rakam geçen kategoriler: ["il kodu"]

COST_FP = 1  # bir yanlış alarmın maliyeti
COST_FN = 1  # bir kaçırmanın maliyeti

NEW_PATH = None  # tahmin istediğin yeni satırların dosyası
LANG = "tr"  # grafiklerin dili

# %% [markdown]
# ## 1. Dosyayı oku {#read}
#
# Her değeri önce metin olarak okuyoruz; böylece `0042` gibi kimlikler bozulmaz. Dosyanın ilk satırında
# sütun adları olmalı. `UnicodeDecodeError` görürsen `ENCODING` ayarını, `ParserError` ya da `ParserWarning`
# görürsen `SEPARATOR` ayarını düzelt.

# %%
import re
import warnings
from io import StringIO

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import esik
from esik import plot

# Başlıktan uzun bir satırı pandas yalnızca uyarıp keser; biz duralım.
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
# Etiket sütununda tam iki değer olmalı. Etiketi boş olan satırlar (`unlabelled`) dışarıda kalır. Yinelenen
# satır (`repeated`) çoksa nedenini araştır: Aynı kayıt hem eğitime hem teste düşebilir.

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
# ## 2. Sayıları kategorilerden ayır {#columns}
#
# İçinde hiç rakam geçmeyen sütunlar ve `CATEGORIES` listesindekiler kategoridir. Geri kalan her sütun,
# ayarlarına uygun yazılmış sayılardan oluşmalı. Bir tarih, bir `12 kg` ya da yanlış bir ondalık işareti
# görürse defter tahmin yürütmez; durur ve değeri gösterir.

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
# İlk satırın değerlerini (`first`) dosyandakilerle karşılaştır. `İzmir` ile `izmir` ayrı kategoriler
# sayılır; böyle yazım farklarını dosyada düzelt. Sıra numarası ya da müşteri numarası gibi bir sütun
# kaldıysa `ID` ya da `DROP` ayarına yaz.
#
# ## 3. Test kümesini ayır {#split}
#
# Verinin dörtte biri son adıma kadar kenarda bekleyecek. `ID` verdiysen bir kişinin bütün satırları aynı
# tarafta kalır. Bölme rastgeledir; geleceği tahmin edeceksen `test` en yeni satırlar, `train` de öncekiler
# olmalı.

# %%
people = labelled[ID] if ID else pd.Series(range(len(y)))
train, test = esik.train_test_split(np.arange(len(y)), stratify=y, groups=people)
X_train, y_train = X.iloc[train], y.iloc[train]

for name, rows in [("train", train), ("test", test)]:
    who, is_positive = people.to_numpy()[rows], y.to_numpy()[rows]
    positive, negative = len(set(who[is_positive])), len(set(who[~is_positive]))
    print(f"{name:5} rows={len(rows)} {positive=} {negative=}")

# %% [markdown]
# `positive` ile `negative`, her sınıfta kaç ayrı kişi olduğunu sayar. Testte bir sınıftan yalnızca birkaç
# kişi varsa, satır sayısı ne olursa olsun sonuç büyük ölçüde şanstır. O zaman 5. adımdaki çapraz doğrulama
# sonucunu da raporla.

# %% [markdown]
# ## 4. Sızıntı ara {#leaks}
#
# `prepare` eksik sayıları ortancayla doldurur, hangilerinin eksik olduğunu ayrı bir sütuna yazar ve hepsini
# ölçekler; her kategoriye de bir 0/1 sütunu açar. Aşağıda tek başına en iyi sıralayan sütunlar var. Her
# biri için sor: *Bu bilgi, karar anında elimde olacak mı?* Olmayacaksa `DROP` listesine ekle.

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
# ## 5. Cezayı seç {#penalty}
#
# Her eğitim satırı, onu görmemiş bir modelden olasılık alır; `prepare` de her katta yeniden öğrenilir. Log
# kaybı en düşük olan `l2` kazanır. Herkese aynı olasılığı söylemeyi (`constant`) geçemiyorsa sütunların
# etiket hakkında pek bir şey söylemiyordur.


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
# ## 6. Eşiği belirle {#threshold}
#
# Eşik [maliyetlerden çıkar](../lessons/13-calibration-and-cost.md#cost). Onu, yine yalnızca eğitim
# satırlarında, model gerektirmeyen iki kararla karşılaştırıyoruz: kimseye alarm vermemek ve herkese alarm
# vermek. Model ikisinden de ucuz değilse bu maliyetlerle işine yaramaz.

# %% alt="Eğitim satırlarında toplam maliyet, eşiğe karşı. Dikey çizgi, seçilen eşiği gösteriyor."
threshold = COST_FP / (COST_FP + COST_FN)
print(f"{threshold=:.3f}")
for name, t in [("model", threshold), ("flag_none", np.inf), ("flag_all", 0)]:
    _, fp, fn, _ = esik.confusion_counts(y_train, held_out[l2] >= t)
    print(f"{name:9} cost={COST_FP * fp + COST_FN * fn}")

ax = plot.cost_curve(y_train, held_out[l2], COST_FP, COST_FN, lang=LANG)
ax.axvline(threshold, color=plot.GREY, linestyle="--")
plt.show()

# %% [markdown]
# ## 7. Test kümesini bir kez aç {#test}
#
# Ayarlarla işin bitmeden buraya bakma. Raporda `True`, senin pozitif sınıfındır. Her sayıyı aralığıyla
# birlikte oku; hangisini öne çıkaracağını [ölçüt kılavuzu](../guides/which-metric.md) anlatıyor.

# %%
model = make_model(l2).fit(X_train, y_train)
report = esik.evaluate(
    y.iloc[test],
    model.predict_proba(X.iloc[test])[:, 1],
    threshold=threshold,
    groups=None if people.is_unique else people.iloc[test],
)
print(report)

# %% alt="Testin karışıklık matrisi, ROC ve kesinlik-duyarlılık eğrileri, güvenilirlik diyagramı."
report.plot(lang=LANG)
plt.show()

# %% [markdown]
# ## 8. Yeni satırlarda kullan {#predict}
#
# `NEW_PATH` dosyası ilkiyle aynı biçimde olmalı; etiket sütunu gerekmez. Dosya vermediysen örnek olarak
# test satırlarını kullanıyoruz. Sonucu kaydetmek için son satırın başındaki `#` işaretini sil.

# %%
new = read(NEW_PATH, list(X)) if NEW_PATH else labelled.iloc[test]
X_new = new[list(X)].copy()
X_new[numbers] = X_new[numbers].apply(as_numbers)

p = model.predict_proba(X_new)[:, 1]
result = new.assign(probability=p, flagged=p >= threshold)
result[["probability", "flagged"]].head().round(3)
# result.to_csv("predictions.csv", sep=SEPARATOR, decimal=DECIMAL, encoding=ENCODING, index=False)
