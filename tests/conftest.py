import os
import subprocess
import sys
from pathlib import Path

import pytest

from esik_site.paths import ROOT


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site: the folder named by ESIK_SITE, or else a strict build made now."""
    if "ESIK_SITE" in os.environ:
        return Path(os.environ["ESIK_SITE"]).resolve()
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "-d", folder], cwd=ROOT, check=True)
    return folder
