"""From a collection of fonts and tags to the packed corpus. Nothing here needs torch."""
