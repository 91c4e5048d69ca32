"""The model file, and what runs from it: the generator, the describer and the decoders."""
