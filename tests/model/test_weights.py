import json

import numpy as np
import pytest
from safetensors.numpy import save, save_file

from fontwright import FontwrightError
from fontwright.model.description import FORMAT_VERSION, Description
from fontwright.model.weights import Weights, write_weights


def test_a_large_table_comes_back_to_within_half_an_8_bit_step(tmp_path):
    table = np.random.default_rng(0).uniform(-1, 1, (4, 50)) * np.array([[1], [10], [100], [0]])
    write_weights(tmp_path / "model", {"decoder.variant_maps.weight": table}, Description("A", ["calm"], ["calm"], []))
    error = np.abs(Weights(tmp_path / "model").rows("decoder.variant_maps.weight", np.arange(4)) - table)
    assert (error.max(1) <= np.array([1, 10, 100, 0]) / 254).all()


def test_a_newer_model_is_refused(tmp_path):
    save_file({}, tmp_path / "model", {"fontwright": json.dumps({"version": FORMAT_VERSION + 1})})
    with pytest.raises(FontwrightError, match="newer Fontwright"):
        Weights(tmp_path / "model")


@pytest.mark.parametrize("contents", [b"", b"not a model at all", save({}), save({}, {"fontwright": '"text"'})])
def test_what_is_not_a_model_is_refused(tmp_path, contents):
    (tmp_path / "model").write_bytes(contents)
    with pytest.raises(FontwrightError, match="is not a Fontwright model"):
        Weights(tmp_path / "model")


@pytest.mark.parametrize(("name", "cause"), [("absent", "No such file"), (".", "is a folder.*model.safetensors")])
def test_a_path_that_is_no_file_is_named_for_what_it_is(tmp_path, name, cause):
    with pytest.raises(FontwrightError, match=cause):
        Weights(tmp_path / name)


@pytest.mark.parametrize(("name", "cause"), [("shares", "shares is not finite"), ("owners", "lacks owners")])
def test_a_damaged_model_is_refused_when_the_damage_is_met(tmp_path, name, cause):
    write_weights(tmp_path / "model", {"shares": np.array([0, np.nan])}, Description("A", ["calm"], ["calm"], []))
    with pytest.raises(FontwrightError, match=cause):
        Weights(tmp_path / "model")[name]
