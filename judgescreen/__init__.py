"""Judge's Screen. The command line is the public interface; every Python module is internal."""

__version__ = "2.0.0"
