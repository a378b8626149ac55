"""Great Expectations, run on the result tables."""
