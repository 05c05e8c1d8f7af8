"""The windows. This is the only package that imports Qt."""

import builtins

_python_import = builtins.__import__

import PySide6.QtCore  # noqa: E402, F401

# PySide replaces `import` with a hook that reads the source of every later module, to support its
# `__feature__` switches. We use none of them, and the hook slows the start and each panel's first showing.
builtins.__import__ = _python_import
