"""Run by torchrun for test_devices: trains a tiny model, and saves what each process then holds."""

import os
import sys
from pathlib import Path

import numpy as np
import torch

from fontwright.training import run
from fontwright.training.corpus.packed import read_corpus
from fontwright.training.devices import Devices
from fontwright.training.drawing import polishing
from fontwright.training.drawing.train_decoder import DecoderSettings
from fontwright.training.gan import conditioning
from fontwright.training.gan.trainer import GanSettings
from fontwright.training.settings import CodeSettings, RunSettings

folder, rank, devices = Path(sys.argv[2]), int(os.environ["RANK"]), Devices(gpu=False)
held = {}

dense, table = (
    torch.nn.Parameter(torch.zeros(1)),
    torch.nn.Embedding.from_pretrained(torch.zeros(3, 1), False, sparse=True),
)
((2 + 4 * rank) * dense + table(torch.tensor([rank, 2])).sum()).backward()
devices.step([torch.optim.SGD([dense, table.weight], lr=1)])
held["stepped"] = torch.cat([dense, table.weight[:, 0]]).detach().numpy()
held["first draw"] = devices.random(0, 0).random(1)


def remembering(name):
    def train(network, *rest):
        yield from original(network, *rest)
        held[name] = torch.cat([own.detach().flatten() for own in network.parameters()]).numpy()

    original = getattr(run, name)
    setattr(run, name, train)


for stage in ("train_decoder", "train_layout", "train_gan"):
    remembering(stage)
conditioning.embed_labels = lambda labels: np.eye(len(labels), dtype=np.float32)
polishing.GENERATED = 20
decoder = DecoderSettings(4, width=16, depth=1, characters_per_batch=3)
networks = CodeSettings(decoder, 4, width=16, polishing=decoder)
settings = RunSettings(networks, GanSettings(4, batch=8, critic_from=0.5))
list(run.train_model(read_corpus(Path(sys.argv[1])), folder / "run", settings, devices))
devices.close()
np.savez(folder / f"{rank}.npz", **held)
