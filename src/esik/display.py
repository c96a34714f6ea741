"""Tables as text and as HTML. The first row is the header, and each row starts with its name."""

Rows = list[list[str]]


def text_table(rows: Rows) -> str:
    """Line up the cells: names to the left, the rest to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows)


def html_blocks(*blocks: str | Rows) -> str:
    """Paragraphs and tables for a notebook. All text shows as typed, never as markup or maths."""
    from html import escape  # Imported late, to keep `import esik` quick.

    def table(rows: Rows) -> str:
        header, *body = ([escape(cell) for cell in row] for row in rows)
        head = "".join(f'<th scope="col">{cell}</th>' if cell else "<td></td>" for cell in header)
        lines = (
            f'<tr><th scope="row">{name}</th><td>{"</td><td>".join(row)}</td></tr>' for name, *row in body
        )
        return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(lines)}</tbody></table>"

    parts = (f"<p>{escape(block)}</p>" if isinstance(block, str) else table(block) for block in blocks)
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
