"""Finding a point of the unit cube from a reader's speeds or choices."""
