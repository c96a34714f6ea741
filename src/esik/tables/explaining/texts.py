"""The sentences of an analysis, in English and in Turkish."""

from esik.language import pick

_TEXTS = {
    "used": (
        "Outcome: {event} in {events} of the {n} rows used ({share}), and {other} in the rest.",
        "Sonuç: kullanılan {n} satırdan {events} tanesinde ({share}) {event}, kalanında {other}.",
    ),
    "none dropped": ("No row was left out.", "Dışarıda bırakılan satır yok."),
    "dropped": (
        "Left out for a gap: {dropped} of {total} rows ({gaps}).",
        "{total} satırdan {dropped} tanesi, eksik değer yüzünden dışarıda bırakıldı ({gaps}).",
    ),
    "key": (
        "Events: rows with {event}. OR: odds ratio. CI: confidence interval.",
        "Olay: {event} olan satırlar. OR: odds oranı. GA: güven aralığı.",
    ),
    "key, adjusted": (
        "Crude: from that predictor alone. Adjusted: with all the others in the model.",
        "Ham: yalnızca o değişkenle. Düzeltilmiş: öteki değişkenler de modeldeyken.",
    ),
    "key, interactions": (
        "In an interaction, a predictor has an odds ratio for each value of the other. To see whether those "
        "differ, read the interaction's test. Do not compare their p-values.",
        "Etkileşimdeki bir değişkenin, ötekinin her değeri için ayrı bir odds oranı vardır. Bunların farklı "
        "olup olmadığını görmek için etkileşimin testine bak; p değerlerini birbiriyle karşılaştırma.",
    ),
    "key, products": (
        "A predictor's own row holds where those that it interacts with are 0 or at their reference.",
        "Bir değişkenin kendi satırı, etkileştiği değişkenler 0 ya da referans düzeyindeyken geçerlidir.",
    ),
    "unpenalised": (
        "The deviance and the measures made from it are without Firth's penalty, so that models compare.",
        "Modeller karşılaştırılabilsin diye sapma ve ondan türetilen ölçüler Firth cezası olmadan verildi.",
    ),
    "chi-square": ("chi-square", "ki-kare"),  # On Windows, printing to a file fails on a Greek letter.
    "adjusted": (
        "Log-odds of {event}, from all the predictors together",
        "{event} için log-odds, bütün değişkenler bir arada",
    ),
    "crude": (
        "Log-odds of {event}, from one predictor at a time",
        "{event} için log-odds, her değişken tek başına",
    ),
    "probability": ("probability of {event}", "{event} olasılığı"),
    "odds_ratio": ("odds ratio against {reference}", "odds oranı (referans: {reference})"),
    # Cautions
    "leak": (
        "Gives the outcome away: {names}. Alone, such a column tells the outcome of nearly every row. If it "
        "was recorded after the outcome or worked out from it, leave it out.",
        "Sonucu ele veren sütun: {names}. Tek başına hemen her satırın sonucunu söylüyor. Sonuçtan sonra "
        "kaydedildiyse ya da sonuçtan hesaplandıysa onu çıkar.",
    ),
    "id": (
        "Looks like an id or a row number: {names}. Unless it measures something, leave it out.",
        "Kimlik ya da sıra numarası gibi görünen sütun: {names}. Bir şeyi ölçmüyorsa onu çıkar.",
    ),
    "repeated": (
        "The ids in {name} come again, so each one's rows were taken as a group ({count} groups), and the "
        "intervals and tests allow for that. If the rows are in truth independent, pass groups=False.",
        "{name} sütununda kimlikler yineleniyor. Bu yüzden her kimliğin satırları bir grup sayıldı ({count} "
        "grup); aralıklar ve testler buna göre hesaplandı. Satırlar aslında bağımsızsa groups=False yaz.",
    ),
    "copies": (
        "Of the {n} rows, {count} are distinct and the rest look like copies. The counts include them, but "
        "each row and its copies were taken as a group for the intervals and tests. If they were copied by "
        "mistake, delete them. If they are in truth separate cases, pass groups=False.",
        "{n} satırın {count} tanesi farklı, gerisi kopyaya benziyor. Sayılara bunlar da dahil; ama "
        "aralıklar ve testler için her satır, kopyalarıyla birlikte bir grup sayıldı. Yanlışlıkla "
        "çoğaltıldılarsa onları sil. Aslında ayrı gözlemlerse groups=False yaz.",
    ),
    "redundant": (
        "The data cannot tell apart some effects of {names}: a column repeats others, or a combination of "
        "levels has no rows. Those odds ratios are blank. Leave one out, or merge levels.",
        "Şunların bazı etkileri bu veriyle birbirinden ayrılamıyor: {names}. Ya bir sütun ötekileri "
        "yineliyor ya da bir düzey bileşiminde hiç satır yok. Bu odds oranları boş bırakıldı. Birini çıkar "
        "ya da düzeyleri birleştir.",
    ),
    "reading, thin": (
        "Lean on the intervals more than on the odds ratios themselves.",
        "Odds oranlarının kendisinden çok aralıklarına bak.",
    ),
    "reading, separated": (
        "The data bounds such an odds ratio on one side at most. Its size and the other end of its interval "
        "come from the method, and do not show how strong the effect is.",
        "Veri, böyle bir odds oranını en çok bir yandan sınırlar. Oranın büyüklüğü de aralığın öteki ucu da "
        "yöntemden gelir; etkinin ne kadar güçlü olduğunu göstermez.",
    ),
    "groups": (
        "Some intervals or tests are blank, because too few groups carry that comparison for any to hold. "
        "Merge rare levels, or gather more groups.",
        "Bazı aralıklar ya da testler boş, çünkü o karşılaştırma çok az gruba dayanıyor. Seyrek düzeyleri "
        "birleştir ya da daha çok grup topla.",
    ),
    "thin": (
        "The data is thin: the rarer outcome has fewer than ten rows for each coefficient ({rarer} for "
        "{size}). A wide interval that includes 1 does not show that there is no association.",
        "Veri az: seyrek olan sonuçtan, katsayı başına 10'dan az satır düşüyor ({size} katsayıya {rarer} "
        "satır). 1'i içeren geniş bir aralık, ilişki olmadığını göstermez.",
    ),
    "gaps": (
        "{share} of the rows were left out for a gap. If they differ from the rest, the results may not "
        "hold for them.",
        "Eksik değer yüzünden dışarıda kalan satırların oranı {share}. Bunlar ötekilerden farklıysa sonuçlar "
        "onlar için geçerli olmayabilir.",
    ),
    "codes": (
        "Taken as a quantity, with the same odds ratio for each step: {names}. If the numbers are codes for "
        "groups, make the column a category.",
        "Nicelik sayılan, yani her basamağı için aynı odds oranı verilen sütun: {names}. Bu sayılar grup "
        "koduysa sütunu kategori yap.",
    ),
    "collinearity": (
        "Collinearity: the other predictors largely determine {names}, which widens the adjusted intervals. "
        "If two measure the same thing, keep one.",
        "Çoklu bağlantı: {names} büyük ölçüde öteki değişkenlerden kestirilebiliyor; bu, düzeltilmiş "
        "aralıkları genişletir. İki değişken aynı şeyi ölçüyorsa birini tut.",
    ),
    "influence": (
        "Influential rows, {place}: {names}. Without any one of them, the coefficient named would move by "
        "more than its standard error. Check them for typing slips, but do not drop a row that is right.",
        "Etkili satırlar ({place}): {names}. Bunlardan biri çıkarılsa, yanındaki katsayı standart hatasından "
        "fazla değişir. Yazım hatası var mı diye bak, ama doğru bir satırı silme.",
    ),
    "in file": ("by their numbers in the file", "dosyadaki satır numarasıyla"),
    "in table": ("counting from 1", "1'den sayarak"),
    # Methods
    "model": (
        "The odds of {event} were modelled by logistic regression on {names}, in {n} observations with "
        "{events} events.",
        "Sonuç ({event}) ile {names} arasındaki ilişki, {n} gözlem ({events} olay) üzerinde lojistik "
        "regresyonla incelendi.",
    ),
    "complete cases": (
        "Observations with a missing value ({dropped} of {total}) were left out.",
        "Eksik değeri olan gözlemler ({total} gözlemden {dropped} tanesi) analize alınmadı.",
    ),
    "references": ("The reference was {names}.", "Referans olarak {names} alındı."),
    "lines": (
        "The log-odds were taken to be linear in {names}.",
        "Log-odds ile {names} arasındaki ilişki doğrusal kabul edildi.",
    ),
    "pairs": ("Interactions were included for {names}.", "Modele {names} etkileşimi katıldı."),
    "spline": (
        "A restricted cubic spline with knots at {knots} was used for {name}.",
        "Modele {name}, kısıtlı kübik spline olarak katıldı (düğümler: {knots}).",
    ),
    "maximum likelihood": (
        "Estimates are by maximum likelihood.",
        "Katsayılar en çok olabilirlik yöntemiyle kestirildi.",
    ),
    "firth, separated": (
        "Firth's penalised likelihood was used, because some values of {names} occur with only one outcome "
        "(separation), so that no ordinary estimate exists.",
        "Firth'ün cezalı olabilirlik yöntemi kullanıldı, çünkü {names} için bazı değerlerde yalnızca bir "
        "sonuç görülüyordu (ayrışma) ve olağan kestirim yapılamıyordu.",
    ),
    "firth, thin": (
        "Firth's penalised likelihood was used, because with so few observations for each coefficient, "
        "ordinary estimates would be exaggerated.",
        "Firth'ün cezalı olabilirlik yöntemi kullanıldı, çünkü katsayı başına gözlem az olduğundan olağan "
        "kestirimler abartılı çıkacaktı.",
    ),
    "crude and adjusted": (
        "Crude odds ratios come from one predictor at a time, and adjusted ones from one model with all of "
        "them, by the same method on the same observations.",
        "Ham odds oranları her değişken için ayrı bir modelden, düzeltilmiş olanlar hepsini içeren tek bir "
        "modelden, aynı yöntem ve aynı gözlemlerle elde edildi.",
    ),
    "profile": (
        "The {level} confidence intervals are from the profile {kind}likelihood, and p-values from "
        "{kind}likelihood-ratio tests.",
        "{level} güven aralıkları {kind}profil olabilirlikten, p değerleri {kind}olabilirlik oranı "
        "testlerinden elde edildi.",
    ),
    "wald": (
        "The {level} confidence intervals and p-values of odds ratios are Wald's, and each predictor as a "
        "whole had a {kind}likelihood-ratio test.",
        "Odds oranlarının {level} güven aralıkları ve p değerleri Wald yöntemiyle hesaplandı; her değişken "
        "bir bütün olarak {kind}olabilirlik oranı testiyle sınandı.",
    ),
    "penalised": ("penalised ", "cezalı "),
    "clustered": (
        "Standard errors were clustered {by} ({count} groups; sandwich estimator, factor G/(G-1))"
        "{floor}. The {level} confidence intervals and Wald tests used the mean of the bias-corrected "
        "sandwich variance and the one-step cluster jackknife variance, and t and F distributions with "
        "Satterthwaite-type degrees of freedom.",
        "Standart hatalar {by} kümelendi ({count} grup; sandviç kestiricisi, G/(G-1) "
        "çarpanı){floor}. {level} güven aralıklarında ve Wald testlerinde, yanlılığı düzeltilmiş sandviç "
        "varyansı ile tek adımlı küme jackknife varyansının ortalaması ve Satterthwaite türü serbestlik "
        "dereceleriyle t ve F dağılımları kullanıldı.",
    ),
    "by column": ("by {name}", "{name} değişkenine göre"),
    "by copies": ("by sets of identical rows", "özdeş satır gruplarına göre"),
    "floor": (
        ", and kept no smaller than the model-based ones",
        " ve modele dayalı olanların altına indirilmedi",
    ),
    "software": (
        "The analysis used the Python library esik.",
        "Analiz, Python'da esik kütüphanesiyle yapıldı.",
    ),
}


def phrase(key: str, lang: str, **values: object) -> str:
    """One of the sentences above, with its blanks filled."""
    en, tr = _TEXTS[key]
    return pick(lang, en=en, tr=tr).format(**values)
