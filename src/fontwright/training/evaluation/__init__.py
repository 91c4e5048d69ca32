"""The paper's evaluation (section V), with legibility and novelty beside it."""
