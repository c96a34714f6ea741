import pytest
from matplotlib.figure import Figure


@pytest.fixture
def ax():
    """Axes as narrow as a phone's."""
    return Figure((4, 3.4), layout="constrained").subplots()
