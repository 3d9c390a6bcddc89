"""The state as each viewer sees it. Every view is built up from the fields allowed, never cut down from the truth."""
