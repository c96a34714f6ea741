"""What the build does to a page's Markdown and HTML. Nothing here knows of MkDocs."""
