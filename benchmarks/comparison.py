"""Trains the models of docs/comparison.md: every method on style codes, three times, with and without missing labels.

    python benchmarks/comparison.py CORPUS RUN
    fontwright evaluate CORPUS RUN/model*.safetensors -o report

Each is what `fontwright train CORPUS -o RUN --preset compare` gives with `--method`, `--no-cmle`, `--no-ilsc`,
`--remove-labels` and `--repeat`. They share one decoder.
"""

import sys
import time
from dataclasses import replace
from itertools import product
from pathlib import Path

import torch

from fontwright.training.corpus.packed import read_corpus
from fontwright.training.devices import Devices
from fontwright.training.gan.methods import METHODS, choose_method
from fontwright.training.run import model_path, train_model
from fontwright.training.settings import PRESETS

ABLATIONS = [choose_method("full", cmle, ilsc) for cmle, ilsc in product((True, False), repeat=2)]
COMPARISONS = [method for key, method in METHODS.items() if key != "full"]
RUNS = [*product(ABLATIONS + COMPARISONS, [0.0]), *product(ABLATIONS, [0.5, 0.8])]

if __name__ == "__main__":
    torch.set_flush_denormal(True)
    corpus, folder, devices = read_corpus(Path(sys.argv[1])), Path(sys.argv[2]), Devices()
    for repeat, (method, removed) in product(range(3), RUNS):
        settings = replace(PRESETS["compare"], method=method, removed=removed, repeat=repeat)
        if not (model := model_path(folder, settings)).exists():
            started = time.process_time()
            for _ in train_model(corpus, folder, settings, devices):
                pass
            print(f"{model}: {time.process_time() - started:.0f} core-seconds", flush=True)
