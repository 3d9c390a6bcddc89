"""From the text of a case file to what it says, with each problem by its line."""
