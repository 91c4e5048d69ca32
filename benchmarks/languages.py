"""How well Tesseract reads six languages in generated text faces and in real fonts, and hyperglot's count for each.

python benchmarks/languages.py [--seeds N] [--picture PNG] [REAL_FONT...]

It needs Tesseract's data for the languages (tesseract-ocr-pol and so on), and the `hyperglot` program for the count.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import fontwright
from fontwright.fontfile.legibility import legibility
from fontwright.fontfile.specimen import sheet
from fontwright.sources.source import open_font, read_sfnt

PROMPTS = ("sans", "serif", "slab", "humanist sans", "book serif", "bold sans", "italic serif")
# Model-written, under Tesseract's names for the languages.
TEXTS = {
    "pol": "Późnym wieczorem łódź wróciła do małego portu w Świnoujściu.\n"
    "Żeglarze zjedli gorącą zupę, śledzie i pięć świeżych bułek.\n"
    "Następnego dnia Łucja poszła ścieżką wzdłuż źródła po gałęzie.",
    "ces": "Včera večer přijel náš děda z Českých Budějovic na návštěvu.\n"
    "Teď sedí u stolu, má chuť na švestkové knedlíky a čte dopis.\n"
    "Řidič loďky už půl týdne opravuje žlutou kůlnu i dřevěnou skříň.",
    "tur": "Yağmurlu bir günde İstanbul'dan küçük bir vapura bindik.\n"
    "Şoför, ışıkları yanan çarşının önünde öğrencileri bekliyordu.\n"
    "Çocuklar dağın eteğinde üzüm, kayısı ve sıcak çörek yediler.",
    "vie": "Buổi sáng, những người đánh cá trở về bến với thuyền đầy ắp.\n"
    "Mẹ tôi mua rau, đậu phụ và một ít nước mắm ở chợ gần nhà.\n"
    "Đường phố Hà Nội vẫn nhộn nhịp, dù trời đã bắt đầu mưa nhỏ.",
    "ukr": "Щоранку бабуся виходить на ґанок і годує своїх жовтих курчат.\n"
    "Євген привіз із Харкова цікаву книжку про фізику та подорожі.\n"
    "Друзі довго йшли через поле, шукаючи джерело біля Львова.",
    "ell": "Το πρωί οι ψαράδες γύρισαν στο λιμάνι με γεμάτα δίχτυα.\n"
    "Η Ελένη αγόρασε φρέσκο ψωμί, ζάχαρη και έξι ώριμα ροδάκινα.\n"
    "Όταν βράδιασε, καθίσαμε δίπλα στη θάλασσα με τους φίλους μας.",
}


def settable(font):
    """The texts that the font has every letter of."""
    mapped = set(map(chr, open_font(font).face.unicodes)) | {"\n"}
    return {language: text for language, text in TEXTS.items() if set(text) <= mapped}


def hyperglot_count(font):
    if not shutil.which("hyperglot"):
        return np.nan
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "font.ttf")).write_bytes(font)
        # It leaves a cache where it runs.
        said = subprocess.run(["hyperglot", path], capture_output=True, text=True, check=True, cwd=folder).stdout
    return int(re.search(r"(\d+) languages supported in total", said)[1])


def show(group, fonts):
    rows = []
    for name, font in fonts.items():
        texts = settable(font)
        read = [100 * legibility(font, texts[one], one) if one in texts else np.nan for one in TEXTS]
        rows.append([*read, hyperglot_count(font)])
        print(f"{name[-34:]:34}" + "".join(f"{value:10.1f}" for value in rows[-1]), flush=True)
    if rows:
        print(f"{'MEAN ' + group:34}" + "".join(f"{value:10.1f}" for value in np.nanmean(rows, axis=0)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", nargs="*", type=Path)
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--picture", type=Path, help="write the first line of each text, in each font")
    options = parser.parse_args()
    made = {
        f"{prompt}, seed {seed}": fontwright.generate(prompt, seed).to_bytes()
        for prompt in PROMPTS
        for seed in range(options.seeds)
    }
    real = {f"{path.parent.name}/{path.stem}": read_sfnt(path) for path in options.real}
    print(" " * 34 + "".join(f"{column:>10}" for column in [*TEXTS, "languages"]))
    show("generated", made)
    show("real", real)
    if options.picture:
        lines = "\n".join(text.partition("\n")[0] for text in TEXTS.values())
        options.picture.write_bytes(sheet([(name, [font]) for name, font in (made | real).items()], lines, 28))
