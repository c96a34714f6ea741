"""The course's figures: one module a lesson, drawn through `esik.plot` when the site is built."""
