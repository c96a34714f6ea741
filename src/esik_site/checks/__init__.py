"""The docs check. Each module holds one rule: a function from a page to its problems."""
