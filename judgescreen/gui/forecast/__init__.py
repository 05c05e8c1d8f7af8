"""The Forecast panel and its plots."""
