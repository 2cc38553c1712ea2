"""Tacit's Python client. Start with `local` or `connect`."""

import lazy_loader

# The public names are in `__init__.pyi`. Each loads when first used, so the command starts at once.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
