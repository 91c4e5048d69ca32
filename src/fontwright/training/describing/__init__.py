"""Fitting the describer, and using it on a collection."""
