"""The speed tables of the reference page, from the results that `make bench` stored."""

from esik_site.language import Language


def markdown(suite: str, t: Language) -> str:
    raise NotImplementedError
