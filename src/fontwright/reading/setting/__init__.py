"""A reading setting: a font and its layout."""
