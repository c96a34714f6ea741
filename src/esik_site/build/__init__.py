"""All that is particular to MkDocs. A move to another site generator rewrites this folder and `theme/`."""
