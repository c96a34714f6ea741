"""What to tell a beginner about an error, in the page's language."""

import re
from typing import Any

from esik_site.language import Language

# A pattern for "Type: message" and, under it, any unreadable line; then the Turkish and the English.
# The first that matches is given.
HINTS = [
    (
        r"^EOFError",
        "Sayfada input() ile yazı girilemez. Değeri koda yaz: x = 3 gibi.",
        "The page cannot take typing through input(). Put the value in the code, as in x = 3.",
    ),
    (
        r"^SystemExit",
        "Kod sys.exit() ile kendini durdurdu. Ona verilen ileti ya da sıfırdan farklı sayı hata demektir.",
        "The code ended itself with sys.exit(). A message, or a number other than zero, means a failure.",
    ),
    (
        r"^ModuleNotFoundError",
        "Adı doğru yazdıysan bu paket sayfada yok; kodu bilgisayarında çalıştır. NumPy ve esik burada var.",
        "The page has NumPy and esik, but not this package. If its name is right, run it on your computer.",
    ),
    (
        r"^(Indentation|Tab)Error",
        "Girintiye bak. İki noktadan sonraki satırlar dört boşluk içeriden ve aynı hizadan başlar.",
        "Look at the indent. The lines after a colon start four spaces further in, level with each other.",
    ),
    (
        r"^SyntaxError: invalid (non-printable )?character",
        "Kodda Python'un tanımadığı bir işaret var. Düz tırnak (\"), düz eksi (-) ve çarpma için * kullan.",
        'Python does not know this sign. Use straight quotes ("), a plain minus (-) and * for times.',
    ),
    (
        r"^SyntaxError: leading zeros|^TypeError: .*((operand|between).*'tuple'|\"tuple\"\)|to tuple)",
        "Virgül değerleri ayırır. Ondalık sayı yazdıysan nokta kullan: 0,5 değil 0.5.",
        "A comma separates values. If you meant a decimal, use a point: 0.5, not 0,5.",
    ),
    (
        r"(?m)^ *\.\.\. *\w",
        "Üç nokta yalnızca kodun yerini gösterir; onu sil.",
        "The three dots only mark where your code goes. Delete them.",
    ),
    (
        r"^SyntaxError: expected ':'",
        "def, if, else, for ve while satırları iki nokta (:) ile biter.",
        "A line that starts with def, if, else, for or while ends in a colon (:).",
    ),
    (
        r"^SyntaxError: .*(never closed|unmatched|unterminated|does not match)",
        "Bir parantezin ya da tırnağın eşi eksik. Açılanları ve kapananları say.",
        "A bracket or a quote has lost its partner. Count those that open and those that close.",
    ),
    (
        r"^SyntaxError: .*'=='",
        "Tek = değer atar. Karşılaştırmak için == yaz.",
        "A single = assigns. To compare, write ==.",
    ),
    (
        r"^SyntaxError: 'return' outside",
        "return fonksiyonun içinde olmalı: satırı def satırından dört boşluk içeri al.",
        "return belongs inside the function: indent it four spaces further than def.",
    ),
    (
        r"^SyntaxError: invalid decimal literal",
        "Çarpma işaretini de yaz: 2h değil 2 * h.",
        "Write out the sign for times: 2 * h, not 2h.",
    ),
    (
        r"^SyntaxError",
        "Python bu satırı okuyamadı. ^ işaretinin gösterdiği yere ve bir önceki satıra bak.",
        "Python could not read this line. Look where the ^ points, and at the line before.",
    ),
    (
        r"^NameError: name 'np'",
        "Her blok tek başına çalışır. En üste import numpy as np yaz.",
        "Each block runs alone. Put import numpy as np at the top.",
    ),
    (
        r"^NameError: name '(ln|log|e|exp|sqrt)'|^AttributeError: .*'ln'",
        "NumPy'da ln np.log(x), e üzeri x np.exp(x), karekök de np.sqrt(x) diye yazılır.",
        "In NumPy, ln is np.log(x), e to the x is np.exp(x), and the square root is np.sqrt(x).",
    ),
    (
        r"^NameError: name '(sigmoid|logit|log_loss|datasets|LogisticRegression|\w+_score)'",
        "Her blok tek başına çalışır. En üste from esik import yaz, ardına da bu adı ekle.",
        "Each block runs alone. At the top, put from esik import and then this name.",
    ),
    (
        r"^(Name|UnboundLocal)Error",
        "Bu ad henüz tanımlı değil. Yazımına ve büyük-küçük harfe bak. Her blok tek başına çalışır.",
        "This name is not defined yet. Check its spelling and capitals. Each block runs alone.",
    ),
    (
        r"truth value of an array",
        "if, and, or ve not tek bir değere bakar, diziye değil. Diziyi bütün olarak karşılaştır; "
        "koşulları (a > 0) & (b > 0) gibi birleştir, tersini ~ ile al.",
        "if, and, or and not look at one value, not at an array. Compare the array as a whole, "
        "join conditions as in (a > 0) & (b > 0), and turn one round with ~.",
    ),
    (
        r"^TypeError: .*(for \^|bitwise_xor)",
        "Python'da üs ** ile alınır; ^ başka bir işlemdir.",
        "Python writes a power with **. The sign ^ means something else.",
    ),
    (
        r"^TypeError: .*(for [&|]|bitwise_(and|or))",
        "& ve | karşılaştırmadan önce işler. Her koşulu paranteze al: (a > 0) & (b > 0).",
        "& and | act before a comparison does. Put each condition in brackets: (a > 0) & (b > 0).",
    ),
    (
        r"NoneType|'ellipsis'",
        "Değerlerden biri boş. Bir return eksik ya da doldurulmamış bir ... kalmış olabilir.",
        "One of the values is empty. A return may be missing, or a ... may be still to fill in.",
    ),
    (
        r"^TypeError: .*((operand|between).*'str'|concatenate str)",
        "Metinle sayı birlikte işleme girmez. Tırnakları kaldır ya da yazdırırken virgülle ayır.",
        "Text and numbers do not mix. Take the quotes away or, when printing, put a comma between them.",
    ),
    (
        r"(operand|between).*'list'|multiply sequence|concatenate list|'list' object has no attribute",
        "Bu bir dizi değil, düz bir liste olabilir. Önce np.array(...) ile diziye çevir.",
        "This may be a plain list, not an array. Turn it into one with np.array(...) first.",
    ),
    (
        r"arrays can be converted to Python scalars",
        "math, int ve float tek bir sayı alır. Diziler için np.exp, np.log ya da .astype(int) kullan.",
        "math, int and float take one number. For an array use np.exp, np.log or .astype(int).",
    ),
    (
        r"could not be broadcast|mismatch in its core dimension|not aligned",
        "Dizilerin boyutları uyuşmuyor. Her birinin .shape değerini yazdırıp karşılaştır.",
        "The arrays' sizes do not fit together. Print the .shape of each, and compare.",
    ),
    (
        r"boolean index did not match|numbers of rows differ",
        "Dizilerin satır sayıları farklı. Birinden satır çıkardıysan aynı satırları ötekinden de çıkar.",
        "The arrays differ in their number of rows. If you took rows out of one, take the same out of both.",
    ),
    (
        r"^TypeError: \w+\.fit\(\) missing",
        "Önce parantezle modeli kur, sonra hem tabloyu hem etiketleri ver: LogisticRegression().fit(X, y).",
        "Make the model with brackets, then give it both table and labels: LogisticRegression().fit(X, y).",
    ),
    (
        r"^TypeError: .*not callable",
        "Parantezden önceki şey bir fonksiyon değil. Bir * eksik ya da bir fonksiyonun adına değer atanmış.",
        "This is no function. A * is missing before the bracket, or a function's name was given a value.",
    ),
    (
        r"^TypeError: .*(positional|keyword) argument",
        "Çağrıdaki değerler fonksiyonun def satırındakilerle uyuşmuyor. Sayılarını ve adlarını karşılaştır.",
        "The values in the call do not match the function's def line. Compare their number and their names.",
    ),
    (
        r"^IndexError: .*out of",
        "Böyle bir sıra yok. Sayma 0'dan başlar; n elemanın sonuncusu n - 1'dir.",
        "There is no such position. Counting starts at 0, so the last of n items is n - 1.",
    ),
    (
        r"^IndexError: (only integers|too many indices)",
        "Dizide ad değil, her boyut için bir sıra numarası kullanılır. Dizinin .shape değerine bak.",
        "An array takes one position for each dimension, and no names. Look at its .shape.",
    ),
    (
        r"format string passed to (numpy|list)",
        ":.2f tek bir sayıyı biçimlendirir. Dizi için np.round(dizi, 2) kullan.",
        ":.2f formats one number. For an array, use np.round(array, 2).",
    ),
    (
        r"ufunc 'isnan' not supported",
        "np.isnan yalnızca sayılarla çalışır. Metin sütununda eksik değer None olur.",
        "np.isnan works on numbers alone. In a column of text, a missing value is None.",
    ),
    (
        r"^(Attribute|Import|Key)Error",
        "Bu ad orada yok. Yazımını kontrol et.",
        "Nothing there has this name. Check its spelling.",
    ),
    (
        r"^ZeroDivisionError",
        "Bir payda sıfır oldu. Bölmeden önce bu durumu ayrıca ele al.",
        "A denominator came to zero. Deal with that case before you divide.",
    ),
    (
        r"^OverflowError: .*(int32|C long)",
        "NumPy'ın tam sayıları sayfada 32 bittir: en çok 2,1 milyar. dtype=float kullan.",
        "NumPy's integers have 32 bits in the page, and reach 2.1 billion. Use dtype=float.",
    ),
    (
        r"^OverflowError",
        "Bir ara sonuç, bilgisayarın tutabileceği en büyük sayıyı aştı.",
        "A result along the way passed the largest number that the computer can hold.",
    ),
    (
        r"^RecursionError",
        "Fonksiyon durmadan kendini çağırıyor.",
        "The function keeps calling itself, and never stops.",
    ),
    (
        r"^FileNotFoundError",
        "Sayfadaki Python bilgisayarındaki dosyaları göremez. Bu kodu bilgisayarında çalıştır.",
        "Python in the page cannot see the files on your computer. Run this code there.",
    ),
]


def error_hint(error: Any, t: Language) -> str:
    """Empty for an error that has no hint. A `DataError` explains itself, and only needs translating."""
    if type(error).__module__ == "esik.language":  # Importing the class would hold up the first run.
        return str(error.text(t.code)) if error.lang != t.code else ""
    line = error.text if isinstance(error, SyntaxError) else ""
    said = f"{type(error).__name__}: {error}\n{line}"
    return next((t(turkish, english) for pattern, turkish, english in HINTS if re.search(pattern, said)), "")
