"""How results look in Jupyter: a picture, and a link into the app."""
