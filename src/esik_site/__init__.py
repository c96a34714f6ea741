"""What builds and checks the course site. It uses `esik`, and is not part of its wheel."""
