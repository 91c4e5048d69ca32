"""The field decoder: a style code to signed distance fields, and their repairs."""
