"""Small widgets that the panels share. None of them knows of a campaign."""
