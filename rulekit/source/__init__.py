"""YAML with positions, schema validation and the merging of variants."""
