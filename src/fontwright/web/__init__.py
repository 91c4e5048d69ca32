"""The local web front end: FastAPI routes, and pages of plain ES modules in `static/`."""
