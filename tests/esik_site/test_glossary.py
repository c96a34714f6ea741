import pytest

from esik_site import glossary
from esik_site.language import ENGLISH


@pytest.mark.parametrize(
    ("source", "words"),
    [("loss: a: b", "not valid YAML"), ("loss:\n  tr: [kayıp, Tanım.]", "loss needs its names")],
)
def test_a_malformed_term_is_named(tmp_path, monkeypatch, source, words):
    monkeypatch.setattr(glossary, "SOURCE", tmp_path / "glossary.yml")
    glossary.SOURCE.write_text(source, "utf-8")
    with pytest.raises(ValueError, match=words):
        glossary.terms(ENGLISH)
