"""What runs the integer program. A back end knows nothing of pieces, zones or turns."""
