"""The protocol of a decoder, what the pens share, and the decoder of the paper's pictures."""
