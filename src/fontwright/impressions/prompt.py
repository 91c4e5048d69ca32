"""From what a person types to weighted labels."""

from fontwright.prompts.prompt import Prompt, suggest, understand

__all__ = ["Prompt", "suggest", "understand"]
