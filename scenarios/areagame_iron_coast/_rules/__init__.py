"""The rules, by the headings of the text."""
