"""Time and memory of training at the paper's size: 17,000 fonts and 1,430 labels. Linux only.

    python benchmarks/scale.py CORPUS SCRATCH

SCRATCH gets 9.5 GB: the fonts of CORPUS over and over, each with about 14 random labels of Zipf frequencies.
Memory is the process's own at its peak. The mapped fields are apart from it: the system drops them as it needs.
"""

import json
import re
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from fontwright.training.corpus.packed import FORMAT_VERSION, INDEX, read_corpus
from fontwright.training.describing.fitting import fit_describer
from fontwright.training.devices import Devices
from fontwright.training.drawing.layout import new_layout, train_layout
from fontwright.training.drawing.train_decoder import new_decoder, prepare, train_decoder
from fontwright.training.gan.codes import CodeGan
from fontwright.training.gan.methods import Method
from fontwright.training.gan.pixels import PixelGan
from fontwright.training.gan.prompts import prompt_sampler
from fontwright.training.gan.trainer import train_gan
from fontwright.training.settings import PRESETS

FONTS, LABELS, LABELS_A_FONT, STEPS = 17_000, 1430, 14.39, 20


def enlarge(small, folder):
    rows, frequencies = np.arange(FONTS) % len(small.files), 1 / np.arange(5, LABELS + 5)
    folder.mkdir(parents=True)
    with (folder / "fields.u8").open("wb") as fields:
        for row in rows:
            fields.write(small.fields[row])
    arrays = {name: getattr(small, name)[rows] for name in ("metrics", "present", "word_space", "slant", "quality")}
    labels = np.random.default_rng(0).random((FONTS, LABELS)) < LABELS_A_FONT * frequencies / frequencies.sum()
    save_file(arrays | {"labels": labels, "test": np.zeros(FONTS, bool)}, folder / "arrays.safetensors")
    names, labels = [f"font{n}" for n in range(FONTS)], [f"label{n}" for n in range(LABELS)]
    index = {"characters": small.characters, "labels": labels, "files": names, "families": names}
    (folder / INDEX).write_text(json.dumps(index | {"version": FORMAT_VERSION}))


@contextmanager
def measured(name, steps=1):
    def watch():
        while True:
            sizes.append(int(re.search(r"RssAnon:\s*(\d+)", Path("/proc/self/status").read_text())[1]))
            if done.wait(0.05):
                return

    sizes, done, started = [], threading.Event(), time.process_time()
    (watcher := threading.Thread(target=watch)).start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
    print(f"{name}: {(time.process_time() - started) / steps:.2f} core-seconds, {max(sizes) / 1e6:.2f} GB", flush=True)


def time_steps(name, steps):
    list(islice(steps, 5))  # by then the pixel GAN has its full size
    with measured(f"{name}, a step", STEPS):
        list(islice(steps, STEPS))


if __name__ == "__main__":
    folder, devices, shipped, pixels = Path(sys.argv[2]), Devices(gpu=False), PRESETS["shipped"], PRESETS["pixel-cpu"]
    if not folder.exists():
        enlarge(read_corpus(Path(sys.argv[1])), folder)
    unused = folder / "never-saved"
    with measured("Opening the corpus"):
        corpus = read_corpus(folder)
    with measured("First codes and variants"):
        start = prepare(corpus, folder / "start.safetensors", 0)
    decoder = new_decoder(start, shipped.networks.decoder, 0)
    time_steps("Decoder", train_decoder(decoder, corpus, start, shipped.networks.decoder, unused, 0, devices))
    codes = decoder.codes.weight.detach()
    time_steps("Layout", train_layout(new_layout(corpus, start, 0), codes, corpus, start, 99, unused, 0, devices))
    prompts = prompt_sampler(corpus.labels, corpus.label_names, start.weights, cmle=True)
    vectors = np.random.default_rng(0).standard_normal((LABELS, 300), np.float32) / 17
    gan = CodeGan(codes, vectors, shipped.networks.width, Method(), 0)
    time_steps("GAN on codes", train_gan(gan, prompts, replace(shipped.gan, critic_from=0), unused, 0, devices))
    gan = PixelGan(corpus, start.fonts, vectors, replace(pixels.networks, stage_steps=1), Method(), 0)
    time_steps("Pixel GAN at 64 × 64", train_gan(gan, prompts, pixels.gan, unused, 0, devices))
    with measured("Describer"):
        fit_describer(corpus, start.fonts, start.weights, codes.numpy())
