"""Blackletter, written with a broad pen. From its few training fonts the network gives copies or blots."""

from fontwright.model.blackletter.decoder import BlackletterDecoder
from fontwright.model.blackletter.traditions import ductus_of

__all__ = ["BlackletterDecoder", "ductus_of"]
