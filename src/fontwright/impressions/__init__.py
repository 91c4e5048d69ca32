"""The public names for reading a prompt, which `fontwright.prompts` implements."""

from fontwright.impressions import prompt
from fontwright.prompts import lexicon

__all__ = ["lexicon", "prompt"]
