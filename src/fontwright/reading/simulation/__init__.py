"""Simulated readers, put through the search and the verdict that serve people."""
