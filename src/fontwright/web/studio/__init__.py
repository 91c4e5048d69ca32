"""The studio's routes for making fonts from words, and the worker processes that make them."""
