"""What many games showed, and how sure that is."""
