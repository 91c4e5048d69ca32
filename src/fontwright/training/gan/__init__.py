"""The impression GAN: its conditioning, its two generators and its trainer."""
