"""What scikit-learn asks of an estimator, without importing scikit-learn until it does the asking."""

from typing import Any, Self


class ScikitLearnProtocol:
    """Lets `clone`, `Pipeline`, `GridSearchCV` and `cross_val_score` work with a binary classifier."""

    l2: float

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        return {"l2": self.l2}

    def set_params(self, **params: Any) -> Self:
        """Change settings by name. They take effect at the next `fit`."""
        for name, value in params.items():
            if name not in self.get_params():
                raise ValueError(f"There is no setting {name!r}. The only one is l2, scikit-learn's 1 / C.")
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        return f"{type(self).__name__}(l2={self.l2})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(multi_class=False),
        )
