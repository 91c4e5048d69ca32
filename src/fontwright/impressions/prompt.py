"""From what a person types to weighted labels."""

from fontwright.prompts.prompt import Prompt, suggest, understand
from fontwright.prompts.spelling import UnknownWordsError

__all__ = ["Prompt", "UnknownWordsError", "suggest", "understand"]
