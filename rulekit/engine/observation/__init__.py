"""All that a seat may learn."""
