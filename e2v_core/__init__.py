"""The geometry of sequences. The names in `__init__.pyi` are public; all else may change.

Each is imported on first use, so that importing the package does not load torch.
"""

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
