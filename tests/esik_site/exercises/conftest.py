import markdown
import pytest
from mkdocs.utils.yaml import yaml_load

from esik_site.markup import parse
from esik_site.paths import ROOT


@pytest.fixture(scope="session")
def render():
    """Markdown as a soup, through the site's own extensions."""
    with (ROOT / "mkdocs.yml").open("rb") as file:
        listed = yaml_load(file)["markdown_extensions"]
    settings = {}
    for extension in listed:
        settings |= {extension: {}} if isinstance(extension, str) else extension
    converter = markdown.Markdown(extensions=list(settings), extension_configs=settings)
    return lambda text: parse(converter.reset().convert(text))
