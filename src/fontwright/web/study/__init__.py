"""The server of a study: the participants' sessions, and the researcher's overview."""
