import json

import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import fontwright
from fontwright.model.weights import SHIPPED


def test_a_model_of_format_1_draws_the_same_fonts_and_says_that_it_cannot_describe(tmp_path, system_font):
    with safe_open(SHIPPED, "np") as file:
        described = json.loads(file.metadata()["fontwright"])
    first = {key: described[key] for key in ("characters", "labels", "offered", "reserved_words", "id")}
    arrays = {name: array for name, array in load_file(SHIPPED).items() if not name.startswith("describer.")}
    save_file(arrays, old := tmp_path / "old.safetensors", {"fontwright": json.dumps(first | {"version": 1})})
    assert fontwright.generate("serif", model=old).to_bytes() == fontwright.generate("serif").to_bytes()
    with pytest.raises(fontwright.FontwrightError, match="describe"):
        fontwright.describe(system_font("LiberationSans-Bold"), model=old)
