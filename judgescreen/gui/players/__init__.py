"""The second window. It is given a `PlayerView` and has no way to anything else."""
