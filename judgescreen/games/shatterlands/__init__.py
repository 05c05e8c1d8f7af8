"""Afterglow: Shatterlands. A file per rules topic; `game` hands them to the tracker."""
