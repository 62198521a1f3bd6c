"""What checking hands to the compiler: the box, the types and the checked rules."""
