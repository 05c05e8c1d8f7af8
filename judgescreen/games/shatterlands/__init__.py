"""Afterglow: Shatterlands. A file per rules topic; `ruleset` hands them to the tracker."""
