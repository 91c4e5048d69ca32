"""Four linked styles from the one font that was tested."""
