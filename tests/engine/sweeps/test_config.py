import pytest
from pydantic import ValidationError

from tacit_engine.sweeps.config import SweepConfig
from tacit_engine.sweeps.declarations import declared, describe_hyperparameters
from tacit_engine.sweeps.plans import planned, total_trials
from tacit_engine.words.hyperparameters import Hyperparameters


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"space": {}}, "space is empty"),
        ({"space": {"windw": [2]}}, "Did you mean “window”"),
        ({"space": {"window": [2]}, "fixed": {"x": 1}}, "no hyperparameter “x”"),
        ({"space": {"window": []}}, "window has 0 values"),
        ({"space": {"window": [2, 99]}}, "window cannot be 99: .* 50"),
        ({"space": {"window": [2.5]}}, "window cannot be 2.5"),
        ({"space": {"window": 2}, "fixed": {"alpha": 0}}, "alpha cannot be 0"),
        ({"space": {"architecture": "glove"}}, "'skipgram' or 'cbow'"),
        ({"space": {"alpha": {"low": 0.1, "high": 20}}}, "alpha cannot be 20"),
        ({"space": {"alpha": {"low": 0.2, "high": 0.1}}}, "Swap low and high"),
        ({"space": {"sample": {"low": 0, "high": 0.1, "log": True}}}, "cannot start at 0"),
        ({"space": {"hs": {"low": 0, "high": 1}}}, "List its values"),
        ({"space": {"size": [50]}, "fixed": {"size": 9}}, "both in the space and fixed"),
        ({"space": {"negative": [5, 0]}}, "negative=0 with hs off"),
        ({"space": {"negative": {"low": 0, "high": 9}, "hs": [True, False]}}, "negative=0"),
        ({"space": {"hs": [True, False]}, "fixed": {"negative": 0}}, "negative=0"),
        ({"space": {"size": [*range(2, 52)], "window": [*range(1, 51)]}}, "2,500 trials"),
        ({"space": {"size": [50]}, "trials": 1001}, "1000"),
    ],
)
def test_a_sweep_that_cannot_run_is_refused_when_it_is_defined(config, cause):
    with pytest.raises(ValidationError, match=cause):
        SweepConfig(**config)


@pytest.mark.parametrize(
    ("name", "entry", "values"),
    [
        ("window", 7, [7]),
        ("window", [10, 2, 2.0], [2, 10]),
        ("window", {"low": 2, "high": 10}, [2, 6, 10]),
        ("window", {"low": 2, "high": 3, "steps": 9}, [2, 3]),
        ("window", {"low": 4, "high": 4}, [4]),
        ("size", {"low": 25, "high": 200, "steps": 4}, [25, 50, 100, 200]),
        ("alpha", {"low": 0.01, "high": 0.2}, [0.01, 0.0447, 0.2]),
        ("alpha", {"low": 0.01, "high": 0.2, "log": False}, [0.01, 0.105, 0.2]),
        ("alpha", {"low": 0.1, "high": 0.1001}, [0.1, 0.10005, 0.1001]),
        ("sample", {"low": 0, "high": 0.001}, [0, 0.0005, 0.001]),
        ("negative", [0, 5], [0, 5]),
        ("architecture", "cbow", ["cbow"]),
    ],
)
def test_a_grids_values(name, entry, values):
    config = SweepConfig(space={name: entry}, fixed={"hs": True})
    assert planned(config) == [Hyperparameters(hs=True, **{name: value}) for value in values]
    assert total_trials(config) == len(values)
    assert SweepConfig.model_validate_json(config.model_dump_json()) == config


def test_the_order_of_the_spaces_names_does_not_matter():
    space = {"window": {"low": 1, "high": 9}, "alpha": {"low": 0.01, "high": 0.1}}
    spaces = space, dict(reversed(space.items()))
    first, second = (planned(SweepConfig(space=each, strategy="random")) for each in spaces)
    assert first == second


def test_descriptions_come_from_the_declaration():
    defaults = {info.name: info.default for info in describe_hyperparameters()}
    assert defaults == Hyperparameters().model_dump()
    alpha = declared("alpha")
    assert (alpha.type, alpha.low, alpha.low_excluded, alpha.high) == ("number", 0, True, 10)
    assert (alpha.scale, alpha.usual) == ("log", [0.01, 0.025, 0.1])
    assert declared("architecture").choices == ["skipgram", "cbow"]
    assert declared("hs").choices == [False, True]


def test_keywords_are_read_as_people_type_them():
    space = {"architecture": ["Skip-gram", "CBOW"], "window": ["2", 5.0]}
    config = SweepConfig.model_validate({"space": space, "strategy": "Multi-scale "})
    assert config.strategy == "multiscale"
    grids = {name: axis.grid() for name, axis in config.axes().items()}
    assert grids == {"architecture": ("cbow", "skipgram"), "window": (2, 5)}
