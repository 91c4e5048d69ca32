"""Analyses that describe readers' trials. None of them gives the verdict."""
