"""The REST API, which also serves the web app."""
