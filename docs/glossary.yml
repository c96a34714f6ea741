# Each term: its id, then for each language its names and its definition in plain text.
# The first name is the one that the course uses; the others let a search find it.

array:
  tr:
    - "dizi"
    - "Aynı türden sayıları sırayla tutan NumPy nesnesi. Bir işlem, dizinin bütün elemanlarına birden uygulanır."
  en:
    - "array"
    - "A NumPy object that holds numbers of one type in order. An operation applies to all of its elements at once."
dot-product:
  tr:
    - "iç çarpım; nokta çarpımı; skaler çarpım"
    - "İki dizinin karşılıklı elemanlarını çarpıp sonuçları toplama işlemi. NumPy'da @ ile yazılır."
  en:
    - "dot product; inner product"
    - "Multiplying two arrays element by element and adding up the results. NumPy writes it as @."
linear-model:
  tr:
    - "doğrusal model; lineer model"
    - "Her özniteliği kendi ağırlığıyla çarpan, sonuçları toplayan ve üstüne bir sabit ekleyen model."
  en:
    - "linear model"
    - "A model that multiplies each feature by its own weight, adds up the results and adds a constant."
mse:
  tr:
    - "ortalama kare hata; MSE; ortalama karesel hata"
    - "Tahmin ile gerçek değer arasındaki farkların karelerinin ortalaması."
  en:
    - "mean squared error; MSE"
    - "The mean of the squared differences between predictions and true values."
mae:
  tr:
    - "ortalama mutlak hata; MAE"
    - "Tahmin ile gerçek değer arasındaki farkların mutlak değerlerinin ortalaması."
  en:
    - "mean absolute error; MAE"
    - "The mean of the absolute differences between predictions and true values."
derivative:
  tr:
    - "türev"
    - "Girdi çok az değiştiğinde çıktının bunun kaç katı kadar değiştiği: eğrinin o noktadaki eğimi."
  en:
    - "derivative"
    - "How much the output changes for each unit of a tiny change in the input: the slope of the curve at that point."
central-difference:
  tr:
    - "merkezî fark; sonlu fark; sayısal türev"
    - "Türevi yaklaşık bulma yolu: noktanın biraz sağındaki ve biraz solundaki değerlerin farkı, aradaki uzaklığa bölünür."
  en:
    - "central difference; finite difference"
    - "A way to estimate a derivative: the difference between the values just right and just left of a point, divided by the distance between them."
gradient:
  tr:
    - "gradyan"
    - "Her parametreye göre alınmış türevlerin listesi. Fonksiyonun en hızlı arttığı yönü gösterir."
  en:
    - "gradient"
    - "The list of derivatives, one for each parameter. It points where the function rises fastest."
gradient-descent:
  tr:
    - "gradyan inişi; dereceli azalma; bayır inişi; gradyan azalması"
    - "Parametreleri gradyanın tersi yönünde küçük adımlarla değiştirerek kaybı azaltma yöntemi."
  en:
    - "gradient descent"
    - "Lowering the loss by moving the parameters in small steps against the gradient."
learning-rate:
  tr:
    - "öğrenme oranı; öğrenme hızı; adım büyüklüğü; öğrenme katsayısı"
    - "Gradyan inişinde adımın büyüklüğünü belirleyen çarpan. Küçükse eğitim yavaşlar, fazla büyükse adımlar hedefi aşar."
  en:
    - "learning rate; step size"
    - "The factor that sets the size of a step in gradient descent. Too small and training crawls; too large and the steps overshoot."
classification:
  tr:
    - "sınıflandırma; ikili sınıflandırma"
    - "Bir örneğin hangi sınıfa ait olduğunu tahmin etme işi. İki sınıf varsa ikili sınıflandırma denir."
  en:
    - "classification; binary classification"
    - "Predicting which class an example belongs to. With two classes it is called binary."
regression:
  tr:
    - "regresyon; bağlanım"
    - "Sınav notu ya da fiyat gibi sayısal bir değeri tahmin etme işi."
  en:
    - "regression"
    - "Predicting a quantity, such as an exam mark or a price."
feature:
  tr:
    - "öznitelik; özellik; bağımsız değişken; yordayıcı; açıklayıcı değişken"
    - "Modelin bir örnek hakkında bildiği ölçümlerden biri; tablodaki bir girdi sütunu."
  en:
    - "feature; predictor; independent variable; covariate"
    - "One of the measurements that the model has about an example: an input column of the table."
label:
  tr:
    - "etiket; hedef; bağımlı değişken"
    - "Bir örneğin doğru cevabı. İki sınıf varsa genellikle 0 ve 1 ile gösterilir."
  en:
    - "label; target; outcome; dependent variable"
    - "The right answer for an example. With two classes it is usually written 0 or 1."
weight:
  tr:
    - "ağırlık; katsayı"
    - "Bir öznitelik bir birim artıp ötekiler aynı kaldığında skorun ne kadar değiştiğini söyleyen sayı."
  en:
    - "weight; coefficient"
    - "The number that says how much the score changes when one feature rises by one unit and the others stay the same."
intercept:
  tr:
    - "sabit terim; sapma; ek girdi; kesişim"
    - "Bütün öznitelikler sıfırken skorun aldığı değer. Formüllerde b ile gösterilir."
  en:
    - "intercept; bias term; constant term"
    - "The score when every feature is zero. Formulas write it as b."
score:
  tr:
    - "skor; puan"
    - "Modelin bir örneğe verdiği sayı. Büyüdükçe model pozitif sınıfa daha çok yaklaşır. Bir ölçütün bir veri kümesindeki değerine de skor denir."
  en:
    - "score"
    - "The number that a model gives an example. The higher it is, the more the model leans to the positive class. A metric's value on a set of rows is called a score too."
sigmoid:
  tr:
    - "sigmoid; lojistik fonksiyon"
    - "Her gerçek sayıyı 0 ile 1 arasına taşıyan S biçimli fonksiyon. Skoru olasılığa çevirir."
  en:
    - "sigmoid; logistic function"
    - "The S-shaped function that takes any real number to one between 0 and 1. It turns a score into a probability."
probability:
  tr:
    - "olasılık"
    - "Bir olayın ne kadar beklendiğini gösteren, 0 ile 1 arasındaki sayı."
  en:
    - "probability"
    - "A number from 0 to 1 that says how much an event is to be expected."
odds:
  tr:
    - "odds; bahis oranı"
    - "Bir olayın olma olasılığının olmama olasılığına bölümü. %75 olasılık, 3'e 1 odds demektir."
  en:
    - "odds"
    - "The probability that an event happens divided by the probability that it does not. A probability of 75% is odds of 3 to 1."
logit:
  tr:
    - "logit; ham skor; log-odds"
    - "Odds'un doğal logaritması. Sigmoidin tersidir: olasılıktan skora geri döner."
  en:
    - "logit; log-odds; raw score"
    - "The natural logarithm of the odds. It undoes the sigmoid, going from a probability back to the score."
logistic-regression:
  tr:
    - "lojistik regresyon"
    - "Doğrusal bir skoru sigmoidden geçirerek pozitif sınıfın olasılığını tahmin eden model."
  en:
    - "logistic regression"
    - "The model that estimates the probability of the positive class by passing a linear score through the sigmoid."
threshold:
  tr:
    - "eşik; eşik değeri; kesim noktası; kesme noktası; kesme değeri; kestirim değeri"
    - "Olasılığı karara çeviren değer. Olasılık eşiğe eşit ya da ondan büyükse karar pozitiftir."
  en:
    - "threshold; cut-off; cutoff; cut point"
    - "The value that turns a probability into a decision. At or above the threshold, the decision is positive."
decision-boundary:
  tr:
    - "karar sınırı"
    - "Öznitelik uzayında olasılığın tam eşiğe eşit olduğu yer. İki yanında kararlar farklıdır."
  en:
    - "decision boundary"
    - "The place in feature space where the probability equals the threshold. The decision differs on its two sides."
hyperplane:
  tr:
    - "hiperdüzlem"
    - "Doğrunun ve düzlemin çok boyutlu karşılığı: uzayı ikiye ayıran düz sınır."
  en:
    - "hyperplane"
    - "What a line and a plane become in more dimensions: a flat boundary that cuts the space in two."
linear-separability:
  tr:
    - "doğrusal ayrılabilirlik"
    - "İki sınıfın düz bir sınırla hatasız ayrılabilmesi."
  en:
    - "linear separability"
    - "The two classes can be split, with no mistake, by a flat boundary."
neuron:
  tr:
    - "nöron; yapay sinir hücresi"
    - "Girdilerinin ağırlıklı toplamını sigmoid gibi bir fonksiyondan geçiren birim. Sinir ağları bunlardan kurulur."
  en:
    - "neuron; unit"
    - "A unit that passes a weighted sum of its inputs through a function such as the sigmoid. Neural networks are built of them."
loss:
  tr:
    - "kayıp; yitim; kayıp fonksiyonu; maliyet fonksiyonu"
    - "Tahminin ne kadar kötü olduğunu ölçen sayı. Eğitim bu sayıyı küçültmeye çalışır."
  en:
    - "loss; loss function; cost function"
    - "A number that measures how bad a prediction is. Training tries to make it small."
cross-entropy:
  tr:
    - "çapraz entropi; log kaybı; ikili çapraz entropi"
    - "Modelin doğru sınıfa verdiği olasılığın eksi logaritması. Emin olup yanılmayı ağır cezalandırır."
  en:
    - "cross-entropy; log loss; binary cross-entropy; logloss; negative log-likelihood"
    - "Minus the logarithm of the probability that the model gave to the true class. It punishes confident mistakes hard."
likelihood:
  tr:
    - "olabilirlik; en çok olabilirlik; maksimum olabilirlik"
    - "Modelin, gözlenen etiketlerin hepsine birden verdiği olasılık. Onu en büyük yapmak, çapraz entropiyi en küçük yapmakla aynıdır."
  en:
    - "likelihood; maximum likelihood; MLE"
    - "The probability that the model gives to all the observed labels together. Maximising it is the same as minimising cross-entropy."
floating-point:
  tr:
    - "kayan noktalı sayı; float64"
    - "Bilgisayarın gerçek sayıları sınırlı sayıda basamak ve bir üsle saklama biçimi."
  en:
    - "floating-point number; float64"
    - "How a computer stores a real number: a limited number of digits and an exponent."
overflow:
  tr:
    - "taşma"
    - "Bir sonucun, saklanabilecek en büyük sayıyı aşması. Ondalıklı sayı inf olur; NumPy tam sayısı ise sessizce yanlış bir sayıya döner."
  en:
    - "overflow"
    - "A result too large to be stored. A floating-point number becomes inf; a NumPy integer silently becomes a wrong number."
underflow:
  tr:
    - "alttan taşma"
    - "Bir sonucun, saklanamayacak kadar sıfıra yakın olduğu için sıfıra yuvarlanması."
  en:
    - "underflow"
    - "A result so close to zero that it cannot be stored, and is rounded to zero."
saturation:
  tr:
    - "doyma; doygunluk"
    - "Sigmoidin uçlarda düzleşmesi: skor değişse de olasılık neredeyse hiç değişmez."
  en:
    - "saturation"
    - "The flattening of the sigmoid at its ends, where the score changes and the probability hardly does."
clipping:
  tr:
    - "kırpma"
    - "Bir aralığın dışına çıkan değeri aralığın en yakın ucuna çekme."
  en:
    - "clipping"
    - "Pulling a value that leaves a range back to the nearest end of that range."
numerical-stability:
  tr:
    - "sayısal kararlılık"
    - "Bir hesabın, taşma ve yuvarlama yüzünden bozulmadan doğru sonuç vermesi."
  en:
    - "numerical stability"
    - "A calculation is stable when overflow and rounding do not spoil its result."
chain-rule:
  tr:
    - "zincir kuralı"
    - "İç içe fonksiyonların türevi, her halkanın türevinin çarpımıdır."
  en:
    - "chain rule"
    - "The derivative of nested functions is the product of the derivatives of the links."
epoch:
  tr:
    - "epok; devir; tur"
    - "Eğitim verisinin tamamı üzerinden bir kez geçiş."
  en:
    - "epoch"
    - "One pass over all of the training data."
mini-batch:
  tr:
    - "mini yığın; stokastik gradyan inişi"
    - "Tek bir gradyan adımında kullanılan küçük örnek grubu."
  en:
    - "mini-batch; batch size; stochastic gradient descent; SGD"
    - "The small group of examples used for one gradient step."
scaling:
  tr:
    - "ölçekleme; standartlaştırma; normalizasyon; normalleştirme; standardizasyon"
    - "Sütunları benzer büyüklüklere getirme. Genellikle ortalama çıkarılır, sonuç standart sapmaya bölünür."
  en:
    - "scaling; standardisation; normalisation; normalise; standardise; z-score"
    - "Bringing columns to similar sizes, usually by subtracting the mean and dividing by the standard deviation."
convex:
  tr:
    - "dışbükey; konveks"
    - "Çanak biçimli: grafiğin iki noktasını birleştiren doğru parçası grafiğin altına inmez. Böyle bir fonksiyonda yanıltıcı yerel çukur olmaz."
  en:
    - "convex"
    - "Bowl-shaped: the segment between two points of the graph never dips below it. Such a function has no misleading local dips."
accuracy:
  tr:
    - "doğruluk; doğruluk oranı; başarı oranı"
    - "Bütün kararlar içinde doğru olanların payı."
  en:
    - "accuracy"
    - "The share of all decisions that are right."
error-rate:
  tr:
    - "hata oranı"
    - "Bütün kararlar içinde yanlış olanların payı: 1 eksi doğruluk."
  en:
    - "error rate"
    - "The share of all decisions that are wrong: 1 minus the accuracy."
class-imbalance:
  tr:
    - "sınıf dengesizliği; dengesiz veri; dengesiz sınıflar"
    - "Bir sınıfın ötekinden çok daha seyrek görülmesi."
  en:
    - "class imbalance; imbalanced data; unbalanced classes"
    - "One class is much rarer than the other."
baseline:
  tr:
    - "taban çizgisi; taban model; referans model"
    - "Bir modelin geçmesi gereken basit yöntem; örneğin herkese en kalabalık sınıfı söylemek."
  en:
    - "baseline"
    - "A simple method that a model has to beat, such as giving everyone the most common class."
confusion-matrix:
  tr:
    - "karışıklık matrisi; hata matrisi; kafa karışıklığı matrisi; karmaşıklık matrisi; konfüzyon matrisi; sınıflandırma tablosu"
    - "Her gerçek sınıfın kaç kez hangi sınıf olarak tahmin edildiğini gösteren tablo. Bu derslerde satırlar gerçek sınıflardır."
  en:
    - "confusion matrix; error matrix; classification table"
    - "A table of how often each true class was predicted as each class. In this course the rows are the true classes."
positive-class:
  tr:
    - "pozitif sınıf"
    - "Aradığın sınıf: hasta, istenmeyen posta, sahte işlem. Pozitif, iyi demek değildir."
  en:
    - "positive class"
    - "The class that you are looking for: ill, spam, fraud. Positive does not mean good."
true-positive:
  tr:
    - "doğru pozitif; TP; gerçek pozitif"
    - "Gerçekte pozitif olan ve modelin de pozitif dediği örnek."
  en:
    - "true positive; TP"
    - "An example that is positive, and that the model calls positive."
false-positive:
  tr:
    - "yanlış pozitif; FP; yanlış alarm; tip 1 hata; birinci tip hata; yalancı pozitif"
    - "Gerçekte negatif olduğu hâlde modelin pozitif dediği örnek."
  en:
    - "false positive; FP; false alarm; type 1 error; type I error"
    - "An example that is negative, but that the model calls positive."
false-negative:
  tr:
    - "yanlış negatif; FN; tip 2 hata; ikinci tip hata; yalancı negatif"
    - "Gerçekte pozitif olduğu hâlde modelin kaçırdığı örnek."
  en:
    - "false negative; FN; miss; type 2 error; type II error"
    - "An example that is positive, but that the model misses."
true-negative:
  tr:
    - "doğru negatif; TN; gerçek negatif"
    - "Gerçekte negatif olan ve modelin de negatif dediği örnek."
  en:
    - "true negative; TN"
    - "An example that is negative, and that the model calls negative."
precision:
  tr:
    - "kesinlik; hassasiyet; pozitif öngörü değeri; pozitif prediktif değer"
    - "Modelin pozitif dedikleri içinde gerçekten pozitif olanların payı. Bazı kaynaklar buna, bazıları duyarlılığa hassasiyet der."
  en:
    - "precision; positive predictive value; PPV"
    - "Of the examples that the model calls positive, the share that really are."
recall:
  tr:
    - "duyarlılık; hatırlama; geri çağırma; doğru pozitif oranı; sensitivite; anma"
    - "Gerçek pozitifler içinde modelin yakaladıklarının payı."
  en:
    - "recall; sensitivity; true positive rate; TPR"
    - "Of the examples that really are positive, the share that the model catches."
specificity:
  tr:
    - "özgüllük; seçicilik; spesifite; spesifisite"
    - "Gerçekte negatif olanlar içinde modelin negatif dediklerinin payı."
  en:
    - "specificity; true negative rate; TNR"
    - "Of the examples that really are negative, the share that the model calls negative."
f1:
  tr:
    - "F1 skoru; F ölçüsü; F1"
    - "Kesinlik ile duyarlılığın harmonik ortalaması. İkisinden biri düşükse F1 de düşüktür."
  en:
    - "F1 score; F-measure; F1; F-score"
    - "The harmonic mean of precision and recall. If either is low, so is F1."
pr-curve:
  tr:
    - "kesinlik-duyarlılık eğrisi; PR eğrisi"
    - "Her eşik için kesinliği duyarlılığa karşı gösteren eğri."
  en:
    - "precision-recall curve; PR curve"
    - "The curve of precision against recall over all thresholds."
false-positive-rate:
  tr:
    - "yanlış pozitif oranı; FPR"
    - "Gerçekte negatif olanlar içinde modelin pozitif dediklerinin payı: 1 eksi özgüllük."
  en:
    - "false positive rate; FPR"
    - "Of the examples that really are negative, the share that the model calls positive: 1 minus the specificity."
roc-curve:
  tr:
    - "ROC eğrisi; alıcı işletim karakteristiği; ROC analizi"
    - "Her eşik için duyarlılığı yanlış pozitif oranına karşı gösteren eğri."
  en:
    - "ROC curve; receiver operating characteristic; ROC"
    - "The curve of recall against the false positive rate over all thresholds."
auc:
  tr:
    - "AUC; eğri altındaki alan; eğri altında kalan alan"
    - "ROC eğrisinin altındaki alan. Rastgele bir pozitifin rastgele bir negatiften yüksek skor alma olasılığıdır; eşitlikler yarım sayılır."
  en:
    - "AUC; area under the curve; AUROC; c-statistic"
    - "The area under the ROC curve. It is the chance that a random positive scores above a random negative, with ties counted as half."
average-precision:
  tr:
    - "ortalama kesinlik; AP"
    - "Her pozitifin yakalandığı eşikteki kesinliklerin ortalaması. Kesinlik-duyarlılık eğrisini tek sayıyla özetler."
  en:
    - "average precision; AP"
    - "The mean of the precisions at the thresholds where each positive is caught. It sums up the precision-recall curve in one number."
prevalence:
  tr:
    - "yaygınlık; prevalans"
    - "Bütün örnekler içinde pozitiflerin payı."
  en:
    - "prevalence; base rate"
    - "The share of all examples that are positive."
mcc:
  tr:
    - "Matthews korelasyon katsayısı; MCC"
    - "Kararlar ile gerçek etiketler arasındaki korelasyon. 1 kusursuz uyum, 0 ilişkisizlik, −1 tam tersi demektir."
  en:
    - "Matthews correlation coefficient; MCC; phi coefficient"
    - "The correlation between the decisions and the true labels: 1 is perfect agreement, 0 no relation, and −1 the exact opposite."
training-set:
  tr:
    - "eğitim kümesi; eğitim verisi"
    - "Modelin ağırlıklarını öğrendiği satırlar."
  en:
    - "training set; training data; train set"
    - "The rows from which the model learns its weights."
validation-set:
  tr:
    - "doğrulama kümesi; kontrol verisi; geçerleme kümesi"
    - "Eğitimde kullanılmayan; model, ayar ve eşik seçmeye yarayan satırlar."
  en:
    - "validation set; development set"
    - "Rows kept out of training, and used to choose the model, its settings and the threshold."
test-set:
  tr:
    - "test kümesi; sınama kümesi; test verisi"
    - "Bütün seçimler bittikten sonra, son skoru ölçmek için bir kez kullanılan satırlar."
  en:
    - "test set; hold-out set; test data; holdout"
    - "Rows used once, after every choice is made, to measure the final score."
leakage:
  tr:
    - "sızıntı; veri sızıntısı"
    - "Gerçek kullanımda elde olmayacak bir bilginin eğitime karışması. Skoru olduğundan iyi gösterir."
  en:
    - "leakage; data leakage"
    - "Information that will not be there in real use gets into training. It makes the score look better than it is."
hash-function:
  tr:
    - "özet fonksiyonu; hash; karma fonksiyonu"
    - "Bir metni rastgele görünen bir sayıya çeviren fonksiyon. Aynı metin hep aynı sayıyı verir."
  en:
    - "hash function; hash"
    - "A function that turns a text into a random-looking number. The same text always gives the same number."
salt:
  tr:
    - "tuz"
    - "Özeti alınmadan önce kimliğe eklenen metin. Başka bir tuz, bağımsız başka bir bölme verir."
  en:
    - "salt"
    - "A text added to the id before it is hashed. Another salt gives another, independent split."
cross-validation:
  tr:
    - "çapraz doğrulama; çapraz geçerleme; k katlı; çapraz validasyon"
    - "Veriyi katlara bölüp her katı sırayla doğrulama, kalanını eğitim için kullanma."
  en:
    - "cross-validation; k-fold; kfold"
    - "Cutting the data into folds, and using each in turn for validation while the rest is used for training."
stratification:
  tr:
    - "tabakalama; katmanlama; tabakalı örnekleme"
    - "Veriyi, sınıfların payı her parçada yaklaşık aynı kalacak biçimde bölme."
  en:
    - "stratification; stratified sampling"
    - "Splitting the data so that each part keeps about the same share of each class."
learning-curve:
  tr:
    - "öğrenme eğrisi"
    - "Eğitim ve doğrulama skorlarını, eğitimdeki satır sayısına karşı gösteren grafik."
  en:
    - "learning curve"
    - "A plot of the training and validation scores against the number of training rows."
bias:
  tr:
    - "yanlılık"
    - "Modelin, gerçek ilişkiyi temsil edemeyecek kadar katı olmasından doğan hata. Daha çok veriyle geçmez. Bir kestirimin ortalamada gerçek değerden yüksek ya da düşük çıkmasına da yanlılık denir."
  en:
    - "bias"
    - "Error that comes from a model too rigid to represent the true relation. More data does not cure it. An estimate that is off in one direction on average is also called biased."
variance:
  tr:
    - "varyans; değişinti"
    - "Standart sapmanın karesi. Bir modelin varyansı, eğitim verisi değiştikçe tahminlerinin ne kadar oynadığıdır; veri çoğaldıkça genellikle azalır."
  en:
    - "variance"
    - "The square of the standard deviation. A model's variance is how much its predictions move when the training data changes; it usually shrinks with more data."
overfitting:
  tr:
    - "aşırı öğrenme; aşırı uyum; ezberleme"
    - "Modelin eğitim verisindeki rastlantıları da öğrenmesi: eğitimde iyi, yeni veride kötüdür."
  en:
    - "overfitting; overfit"
    - "The model learns the accidents of its training data too: good in training, poor on new data."
underfitting:
  tr:
    - "eksik öğrenme; yetersiz uyum"
    - "Modelin eğitim verisindeki düzeni bile yakalayamaması."
  en:
    - "underfitting; underfit"
    - "The model fails to capture even the pattern in its training data."
hyperparameter:
  tr:
    - "hiperparametre; üst parametre"
    - "Eğitimle öğrenilmeyen, senin seçtiğin ayar; örneğin öğrenme oranı ya da cezanın gücü."
  en:
    - "hyperparameter"
    - "A setting that you choose and training does not learn, such as the learning rate or the strength of a penalty."
newtons-method:
  tr:
    - "Newton yöntemi; Newton-Raphson"
    - "Eğimin yanında eğriliği de kullanarak adımın yönünü ve boyunu belirleyen eniyileme yöntemi."
  en:
    - "Newton's method; Newton-Raphson; IRLS"
    - "An optimisation method that uses the curvature as well as the slope to set the direction and length of each step."
hessian:
  tr:
    - "Hesse matrisi; Hessian"
    - "İkinci türevlerin tablosu. Kaybın her yönde ne kadar büküldüğünü söyler."
  en:
    - "Hessian"
    - "The table of second derivatives. It says how sharply the loss bends in each direction."
l-bfgs:
  tr:
    - "L-BFGS; yarı Newton yöntemi"
    - "Hesse matrisini hesaplamak yerine eğriliği son birkaç gradyandan kestiren yöntem. Newton yönteminden daha çok ama daha ucuz adım atar."
  en:
    - "L-BFGS; quasi-Newton method"
    - "A method that estimates the curvature from its last few gradients, with no Hessian. It takes more steps than Newton's method, but cheaper ones."
separation:
  tr:
    - "ayrışma; tam ayrışma; kısmi ayrışma"
    - "Düz bir sınırın, hiçbir satırı yanlış yanda bırakmadan sınıfları ayırması. Ağırlıklar büyüdükçe kayıp hep azalır; cezasız modelin en iyi çözümü yoktur."
  en:
    - "separation; complete separation; quasi-complete separation"
    - "A flat boundary splits the classes with no row on the wrong side. The loss keeps falling as the weights grow, so the unpenalised model has no optimum."
regularisation:
  tr:
    - "düzenlileştirme; L2 cezası; regülarizasyon"
    - "Kayba, büyük ağırlıkları cezalandıran bir terim ekleme. L2 cezası ağırlıkların karelerini toplar."
  en:
    - "regularisation; regularization; L2 penalty; ridge; weight decay"
    - "Adding a term to the loss that penalises large weights. The L2 penalty sums their squares."
odds-ratio:
  tr:
    - "odds oranı"
    - "Bir öznitelik bir birim artıp ötekiler aynı kaldığında odds'un kaçla çarpıldığı."
  en:
    - "odds ratio; exp(B)"
    - "The factor by which the odds are multiplied when one feature rises by one unit and the others stay the same."
estimate:
  tr:
    - "kestirim; nokta tahmini; parametre tahmini"
    - "Bir ağırlığın ya da ölçütün bilinmeyen gerçek değeri için örneklemden hesaplanan sayı. Bazı kaynaklar buna da tahmin der; derste tahmin, modelin bir satıra verdiği yanıttır."
  en:
    - "estimate; point estimate"
    - "A number worked out from a sample for the unknown true value of a weight or a metric. A prediction, by contrast, is the model's answer for one row."
standard-error:
  tr:
    - "standart hata"
    - "Bir kestirimin örneklemden örnekleme ne kadar oynayacağının ölçüsü: o oynamanın standart sapması."
  en:
    - "standard error"
    - "How much an estimate would move from sample to sample: the standard deviation of that movement."
confidence-interval:
  tr:
    - "güven aralığı"
    - "Bir kestirimin belirsizliğini gösteren aralık. %95'lik aralık kuran bir yöntem, örneklemlerin yaklaşık %95'inde gerçek değeri kapsar."
  en:
    - "confidence interval"
    - "A range that shows how uncertain an estimate is. A method for 95% intervals covers the true value in about 95% of samples."
p-value:
  tr:
    - "p değeri; istatistiksel anlamlılık"
    - "Gerçekte hiç etki olmasaydı, en az gözlenen kadar uç bir sonuç görme olasılığı. Etkinin var olma olasılığı değildir."
  en:
    - "p-value; statistical significance"
    - "The chance of a result at least as extreme as the one seen, if there were really no effect. It is not the chance that the effect is real."
dummy-variable:
  tr:
    - "kukla değişken; gösterge değişkeni; one-hot; kategorik değişken"
    - "Bir satırın belli bir kategoride olup olmadığını 1 ve 0 ile gösteren sütun."
  en:
    - "dummy variable; indicator; one-hot; categorical variable"
    - "A column of 1s and 0s that says whether a row is in a given category."
collinearity:
  tr:
    - "eşdoğrusallık; çoklu doğrusal bağlantı; çoklu bağlantı"
    - "Bir sütunun, ötekilerin ağırlıklı toplamıyla tam ya da yaklaşık elde edilebilmesi. Tek tek ağırlıkları belirsizleştirir."
  en:
    - "collinearity; multicollinearity; correlated predictors; correlated features"
    - "A column equals, or nearly equals, a weighted sum of the others. It makes the separate weights uncertain."
confounder:
  tr:
    - "karıştırıcı değişken; karıştırıcı etken"
    - "Hem özniteliği hem sonucu etkileyen, böylece aralarındaki ilişkiyi olduğundan farklı gösteren üçüncü değişken."
  en:
    - "confounder; confounding"
    - "A third variable that affects both the feature and the outcome, and so distorts the relation between them."
adjusted-odds-ratio:
  tr:
    - "düzeltilmiş odds oranı; ham odds oranı; tek değişkenli analiz; çok değişkenli analiz"
    - "Modeldeki öteki sütunlar sabit tutulunca bulunan odds oranı. Ham odds oranı ise yalnızca o değişkeni içeren modelden gelir."
  en:
    - "adjusted odds ratio; crude odds ratio; univariable analysis; multivariable analysis"
    - "An odds ratio with the model's other columns held fixed. The crude one comes from a model with that predictor alone."
calibration:
  tr:
    - "kalibrasyon; kalibre"
    - "Olasılıkların sözünü tutması: modelin %70 dediği örneklerin yaklaşık %70'i gerçekten pozitiftir."
  en:
    - "calibration; calibrated"
    - "Probabilities keep their word: of the examples given 70%, about 70% really are positive."
reliability-diagram:
  tr:
    - "güvenilirlik diyagramı; kalibrasyon grafiği; kalibrasyon eğrisi"
    - "Tahminleri kutulara ayırıp her kutunun ortalama olasılığını gerçek pozitif payıyla karşılaştıran grafik."
  en:
    - "reliability diagram; calibration plot; calibration curve"
    - "A plot that puts predictions into bins, and compares each bin's mean probability with its real share of positives."
brier-score:
  tr:
    - "Brier skoru"
    - "Olasılıklar ile 0/1 etiketler arasındaki ortalama kare hata. Küçük olması iyidir."
  en:
    - "Brier score"
    - "The mean squared error between the probabilities and the 0/1 labels. Lower is better."
class-weight:
  tr:
    - "sınıf ağırlığı"
    - "Bir sınıfın satırlarını kayıpta daha çok saydıran çarpan. Olasılıkları o sınıfa doğru kaydırır."
  en:
    - "class weight"
    - "A factor that makes one class's rows count for more in the loss. It shifts the probabilities towards that class."
cost:
  tr:
    - "maliyet; hata maliyeti; bedel"
    - "Bir yanlış kararın bedeli. Yanlış alarm ile kaçırmanın maliyetleri, en iyi eşiği belirler."
  en:
    - "cost; misclassification cost"
    - "The price of a wrong decision. The costs of a false alarm and of a miss set the best threshold."
bootstrap:
  tr:
    - "bootstrap; önyükleme; yeniden örnekleme"
    - "Eldeki satırlardan yerine koyarak tekrar tekrar örneklem çekip bir ölçümün ne kadar oynadığını ölçme yöntemi."
  en:
    - "bootstrap; resampling"
    - "Drawing sample after sample from the rows at hand, with replacement, to measure how much a score moves."
delong:
  tr:
    - "DeLong yöntemi; DeLong testi"
    - "AUC'nin ya da aynı satırlardaki iki AUC'nin farkının standart hatasını, yeniden örnekleme yapmadan hesaplayan yöntem."
  en:
    - "DeLong's method; DeLong test"
    - "A method that gives the standard error of an AUC, or of the difference between two AUCs on the same rows, without resampling."
coverage:
  tr:
    - "kapsama oranı; kapsama olasılığı"
    - "Bir yöntemin kurduğu güven aralıklarından gerçek değeri içerenlerin payı. İyi bir yöntemde, söylenen güven düzeyine yakındır."
  en:
    - "coverage; coverage probability"
    - "The share of a method's confidence intervals that contain the true value. For a good method it is close to the stated level."
wilson-interval:
  tr:
    - "Wilson aralığı; Wilson skor aralığı; oranın güven aralığı"
    - "Bir oran için, gözlenen sonucu pekâlâ verebilecek bütün gerçek değerleri içeren güven aralığı. Her aday kendi standart hatasıyla sınanır."
  en:
    - "Wilson's interval; score interval; confidence interval for a proportion"
    - "A confidence interval for a share that keeps every true value that could well have given the result. Each is judged by its own standard error."
paired-comparison:
  tr:
    - "eşleştirilmiş karşılaştırma; eşli karşılaştırma"
    - "İki modeli aynı satırlarda ölçüp farklarının belirsizliğine bakma. İkisini birden etkileyen rastlantı farkta büyük ölçüde silinir."
  en:
    - "paired comparison"
    - "Measuring two models on the same rows and looking at the uncertainty of their difference. Luck that affects both largely cancels."
reference-level:
  tr:
    - "referans düzeyi; referans kategori; referans grubu"
    - "Bir kategorinin, kukla sütunu olmayan düzeyi. Öteki düzeylerin odds oranları ona göre okunur."
  en:
    - "reference level; reference category; baseline level"
    - "The level of a category that has no dummy column. The other levels' odds ratios are read against it."
missing-value:
  tr:
    - "eksik değer; eksik veri; kayıp veri; boş hücre"
    - "Tabloda değeri bilinmeyen hücre. Sıfır ya da “hayır” demek değildir."
  en:
    - "missing value; gap; missing data; blank cell"
    - "A cell whose value is not known. It is neither a zero nor a “no”."
interaction:
  tr:
    - "etkileşim; etkileşim terimi; etki değişimi; moderasyon"
    - "Bir değişkenin etkisinin başka bir değişkenin değerine bağlı olması. Modele iki sütunun çarpımı olarak girer."
  en:
    - "interaction; effect modification; moderation; product term"
    - "One predictor's effect depending on the value of another. It enters the model as the product of their columns."
centring:
  tr:
    - "merkezleme; ortalama merkezleme"
    - "Bir sütundan tipik bir değeri çıkarma. Böylece sütundaki 0, anlamlı bir durumu gösterir."
  en:
    - "centring; centering"
    - "Subtracting a typical value from a column, so that its 0 stands for a case that makes sense."
spline:
  tr:
    - "kısıtlı kübik spline; spline; doğal spline; doğrusal olmayan ilişki"
    - "Düğümlerde pürüzsüzce birleşen kübik parçalardan oluşan, en dıştaki düğümlerin ötesinde doğrusal devam eden eğri. Doğrusal olmayan bir ilişkiyi modele katmaya yarar."
  en:
    - "restricted cubic spline; spline; natural spline; non-linear effect"
    - "A curve of cubic pieces that join smoothly at knots, and is straight beyond the outer ones. It lets a number's effect bend."
deviance:
  tr:
    - "sapma; deviance; -2 log olabilirlik; -2LL"
    - "Satırların log kayıpları toplamının iki katı. Aynı satırlarla eğitilmiş modelleri karşılaştırmaya yarar."
  en:
    - "deviance; -2 log likelihood; -2LL"
    - "Twice the sum of the rows' log losses. It compares models that were fitted to the same rows."
chi-square:
  tr:
    - "ki-kare dağılımı; ki-kare; ki kare"
    - "Standart çan eğrisinden çekilen birkaç sayının kareleri toplamının dağılımı. İşe yaramaz sütunların sapmada sağladığı düşüş yaklaşık olarak buna uyar."
  en:
    - "chi-square distribution; chi-square; chi-squared"
    - "The distribution of a sum of squared draws from the standard bell curve. The drop in deviance from useless columns roughly follows it."
degrees-of-freedom:
  tr:
    - "serbestlik derecesi"
    - "Bir ki-kare dağılımında toplanan karelerin sayısı. Olabilirlik oranı testinde, birlikte sınanan ağırlıkların sayısıdır."
  en:
    - "degrees of freedom; df"
    - "The number of squares that a chi-square distribution adds up. In a likelihood-ratio test, the number of weights tested together."
likelihood-ratio-test:
  tr:
    - "olabilirlik oranı testi; omnibus testi; LR testi"
    - "Bazı sütunlar eklenince sapmada görülen düşüşü, gürültünün sağlayacağı düşüşle karşılaştıran test."
  en:
    - "likelihood-ratio test; omnibus test; LR test"
    - "A test that compares the drop in deviance from some columns with the drop that noise would give."
aic:
  tr:
    - "AIC; Akaike bilgi ölçütü; Akaike bilgi kriteri"
    - "Sapmaya her katsayı için 2 eklenerek bulunan ölçüt. Aynı satırlarda AIC'si düşük olan modelin daha iyi tahmin etmesi beklenir."
  en:
    - "AIC; Akaike information criterion"
    - "The deviance plus twice the number of coefficients. On the same rows, the model with the lower AIC is expected to predict better."
pseudo-r2:
  tr:
    - "sözde R²; Nagelkerke R kare; Cox-Snell R kare; McFadden R kare; pseudo R2"
    - "Boş modele göre sapmadaki düşüşü 0 ile 1 arasında bir sayıya çeviren ölçülerin ortak adı."
  en:
    - "pseudo-R²; Nagelkerke R squared; Cox and Snell R squared; McFadden R squared; pseudo R2"
    - "Any of several measures that put the drop from the null model's deviance on a scale from 0 to 1."
residual:
  tr:
    - "artık; kalıntı; rezidü"
    - "Bir satırın etiketi ile modelin o satıra verdiği olasılık arasındaki fark."
  en:
    - "residual"
    - "A row's label minus the probability that the model gave it."
influential-row:
  tr:
    - "etkili gözlem; aykırı değer; uç değer; kaldıraç; DFBETA"
    - "Çıkarıldığında bir katsayıyı belirgin biçimde değiştiren satır. Her aykırı değer etkili gözlem değildir."
  en:
    - "influential row; influential observation; outlier; leverage; DFBETA"
    - "A row without which a coefficient would be markedly different. Not every outlier is one."
hosmer-lemeshow:
  tr:
    - "Hosmer-Lemeshow testi; uyum iyiliği testi"
    - "Olasılığa göre kurulan on grupta gözlenen ve beklenen olay sayılarını karşılaştıran test. Küçük p değeri, kalibrasyonun bozuk olduğunu gösterir."
  en:
    - "Hosmer-Lemeshow test; goodness-of-fit test"
    - "A test that compares the events seen and expected in ten groups formed by probability. A small p-value points to poor calibration."
stepwise:
  tr:
    - "adımsal seçim; stepwise; ileriye doğru seçim; geriye doğru eleme; değişken seçimi"
    - "Sütunları p değerlerine göre birer birer ekleme ya da çıkarma. Kalan sütunları olduklarından güçlü gösterir."
  en:
    - "stepwise selection; forward selection; backward elimination; variable selection"
    - "Adding or dropping columns one at a time by their p-values. It makes those that remain look stronger than they are."
wald-interval:
  tr:
    - "Wald aralığı; Wald testi"
    - "Kestirimin iki yanına eşit sayıda standart hata kadar uzanan güven aralığı. Kayıp çanağını simetrik varsayar."
  en:
    - "Wald interval; Wald test"
    - "A confidence interval that reaches the same number of standard errors to each side of the estimate. It assumes a symmetric loss bowl."
profile-interval:
  tr:
    - "profil aralığı; profil olabilirlik aralığı"
    - "Bir ağırlığın, olabilirlik oranı testinin reddedemediği bütün değerleri. Az veride Wald aralığından daha güvenilirdir."
  en:
    - "profile interval; profile likelihood interval"
    - "All the values of a weight that the likelihood-ratio test cannot reject. With few rows it is more reliable than Wald's."
firth:
  tr:
    - "Firth yöntemi; Firth düzeltmesi; Firth lojistik regresyonu; cezalı olabilirlik"
    - "Küçük örneklemde ağırlıkların abartılmasını gideren, sınıflar ayrışsa bile sonlu kestirim veren ceza."
  en:
    - "Firth's method; Firth correction; Firth logistic regression; penalised likelihood"
    - "A penalty that curbs the exaggeration of weights in a small sample, and gives finite estimates even when the classes are separated."
sample-size:
  tr:
    - "örneklem büyüklüğü; örneklem hacmi; örnek sayısı"
    - "Bir araştırmadaki satır sayısı. Kaç satır gerektiği, olayın sıklığına, sütun sayısına ve değişkenlerin gücüne bağlıdır."
  en:
    - "sample size"
    - "The number of rows in a study. How many are needed depends on how common the event is, and on the number and strength of the predictors."
power:
  tr:
    - "güç; istatistiksel güç; güç analizi"
    - "Belli büyüklükteki gerçek bir etkinin, araştırmada anlamlı çıkma olasılığı. Satır sayısıyla birlikte artar."
  en:
    - "power; statistical power; power calculation"
    - "The chance that a real effect of a given size comes out significant in a study. It grows with the number of rows."
events-per-variable:
  tr:
    - "sütun başına olay sayısı; değişken başına olay sayısı; EPV; on olay kuralı"
    - "Seyrek sonucun görüldüğü satır sayısının, denenen ağırlık sayısına bölümü."
  en:
    - "events per column; events per variable; EPV; rule of ten"
    - "The number of rows with the rarer outcome, divided by the number of weights that were tried."
optimism:
  tr:
    - "iyimserlik; iyimserlik düzeltmesi; iç doğrulama"
    - "Bir modelin, eğitildiği satırlarda yeni satırlardakinden ne kadar iyi göründüğü."
  en:
    - "optimism; optimism correction; internal validation"
    - "How much better a model looks on the rows that it was fitted to than on new ones."
npv:
  tr:
    - "negatif öngörü değeri; NÖD; negatif prediktif değer; negatif kestirim değeri"
    - "Sonucu negatif çıkanlar içinde gerçekten negatif olanların payı. Yaygınlıkla birlikte değişir."
  en:
    - "negative predictive value; NPV"
    - "Of those who test negative, the share who really are negative. It changes with the prevalence."
diagnostic-likelihood-ratio:
  tr:
    - "olabilirlik oranı; pozitif olabilirlik oranı; negatif olabilirlik oranı"
    - "Bir test sonucunun hastalarda, sağlıklılara göre kaç kat sık görüldüğü."
  en:
    - "likelihood ratio; positive likelihood ratio; negative likelihood ratio"
    - "How many times likelier a test result is in the ill than in the healthy."
bayes-rule:
  tr:
    - "Bayes kuralı; Bayes teoremi"
    - "Yeni bir kanıttan sonraki odds, önceki odds ile o kanıtın olabilirlik oranının çarpımıdır."
  en:
    - "Bayes' rule; Bayes' theorem"
    - "The odds after a piece of evidence are the odds before it, times its likelihood ratio."
marker:
  tr:
    - "belirteç; biyobelirteç"
    - "Hastalığa işaret eden bir ölçüm; örneğin bir kan değeri. Olasılık değildir."
  en:
    - "marker; biomarker"
    - "A measurement that points to an illness, such as a blood value. It is not a probability."
youden:
  tr:
    - "Youden indeksi; Youden J"
    - "Duyarlılık ile özgüllüğün toplamının 1 eksiği: ROC eğrisinin köşegenden yüksekliği."
  en:
    - "Youden's index; Youden's J"
    - "Sensitivity plus specificity minus 1: the height of the ROC curve above the diagonal."
net-benefit:
  tr:
    - "net fayda; karar eğrisi; karar eğrisi analizi"
    - "Bulunan hastalardan yanlış alarmlar düşülünce kişi başına kalan kazanç. Her yanlış alarm, eşiğin odds'u kadar sayılır."
  en:
    - "net benefit; decision curve; decision curve analysis; DCA"
    - "The true alarms minus the false ones, divided by the number of people. Each false alarm is weighted by the odds of the threshold."
softmax:
  tr:
    - "softmax"
    - "Sınıfların skorlarını, toplamı 1 olan olasılıklara çeviren fonksiyon. İki sınıflı hâli sigmoiddir."
  en:
    - "softmax"
    - "The function that turns the classes' scores into probabilities that add up to 1. The sigmoid is its two-class case."
multinomial:
  tr:
    - "çok terimli lojistik regresyon; multinomial lojistik regresyon; çok sınıflı sınıflandırma"
    - "Her sınıfa ayrı bir doğrusal skor veren ve bu skorları softmax ile olasılığa çeviren model."
  en:
    - "multinomial logistic regression; softmax regression; multiclass classification"
    - "A model that gives each class its own linear score, and turns the scores into probabilities by softmax."
one-hot:
  tr:
    - "one-hot kodlama"
    - "Bir etiketi, kendi sınıfının yerinde 1, ötekilerde 0 bulunan bir satır olarak yazmak."
  en:
    - "one-hot label"
    - "A label written as a row with a 1 for its own class and a 0 for each other class."
macro-average:
  tr:
    - "makro ortalama; makro F1"
    - "Bir ölçütün sınıf sınıf hesaplanan değerlerinin düz ortalaması. Küçük sınıf da büyük sınıf kadar sayılır."
  en:
    - "macro average; macro F1"
    - "The plain mean of each class's own value of a metric. A small class counts as much as a large one."
micro-average:
  tr:
    - "mikro ortalama; mikro F1"
    - "Bütün sınıfların TP, FP ve FN sayıları toplandıktan sonra hesaplanan ölçüt. Her satır eşit sayılır."
  en:
    - "micro average; micro F1"
    - "A metric computed after the TP, FP and FN of all classes are added up. Every row counts the same."
drift:
  tr:
    - "veri kayması; dağılım kayması; kavram kayması"
    - "Modele gelen verinin zamanla eğitimdekine benzemez olması. Sütunlar da değişebilir, sonuçla ilişkileri de."
  en:
    - "drift; data drift; concept drift; distribution shift"
    - "A change, since training, in the rows that a model meets or in their link to the outcome."
recalibration:
  tr:
    - "yeniden kalibrasyon; rekalibrasyon"
    - "Modeli baştan eğitmeden, olasılıklarını yeni bir yerde görülen sıklıklara uydurmak."
  en:
    - "recalibration; prior correction; Platt scaling"
    - "Adjusting a model's probabilities to the frequencies seen in a new place, without training it again."
calibration-slope:
  tr:
    - "kalibrasyon eğimi"
    - "Gerçek sonuçlar modelin logitlerinden tahmin edilince bulunan ağırlık. Kalibre bir modelde 1'dir; 1'den küçükse olasılıklar uçlara gereğinden yakındır."
  en:
    - "calibration slope"
    - "The weight found when the outcomes are fitted on a model's logits. It is 1 for a calibrated model, and below 1 if the probabilities are too extreme."
fairness:
  tr:
    - "adillik; algoritmik adalet; hakkaniyet"
    - "Bir modelin yararlarının ve hatalarının gruplara nasıl dağıldığı. Birbiriyle çelişebilen birkaç ölçütü vardır."
  en:
    - "fairness; equalised odds; equal opportunity; predictive parity"
    - "How a model's benefits and mistakes are shared among groups. It has several measures, which can conflict."
external-validation:
  tr:
    - "dış doğrulama; eksternal validasyon"
    - "Bir modeli, başka bir yerden ya da daha sonraki bir dönemden gelen satırlarda sınamak."
  en:
    - "external validation"
    - "Testing a model on rows from another place or a later time."
