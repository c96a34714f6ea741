"""The one path that every argument takes into the library. Past it, code trusts its input."""

from esik.inputs.arrays import as_array, as_vector, refuse_where, same_length
from esik.inputs.labels import as_binary, as_labels
from esik.inputs.numbers import as_floats, as_numbers, as_probabilities, as_scores, as_weights
from esik.inputs.options import as_count, as_fraction, as_number, as_seed, check_choice

__all__ = [
    "as_array",
    "as_binary",
    "as_count",
    "as_floats",
    "as_fraction",
    "as_labels",
    "as_number",
    "as_numbers",
    "as_probabilities",
    "as_scores",
    "as_seed",
    "as_vector",
    "as_weights",
    "check_choice",
    "refuse_where",
    "same_length",
]
