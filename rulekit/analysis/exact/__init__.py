"""Exact counts and odds, from every move and every outcome of chance."""
