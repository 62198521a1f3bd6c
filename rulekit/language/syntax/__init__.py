"""From the text of a rule to its syntax tree, with a message for each line that doesn't parse."""
