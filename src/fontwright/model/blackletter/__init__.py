"""Blackletter, written with a broad pen. From its few training fonts the network gives copies or blots."""

from fontwright.model.blackletter.decoder import BlackletterDecoder

__all__ = ["BlackletterDecoder"]
