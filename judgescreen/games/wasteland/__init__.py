"""The Wasteland. A file per rules topic; `ruleset` hands them to the tracker."""
