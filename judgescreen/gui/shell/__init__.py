"""The Judge's window itself: starting, docks, menus, the top bar, search, campaigns, settings and the manual."""
