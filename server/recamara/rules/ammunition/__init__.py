"""Narrative ammunition (A1 to A17), which is the same in both games and knows neither."""
