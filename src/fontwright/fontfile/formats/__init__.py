"""A design in each file format, through fontTools' builders."""
