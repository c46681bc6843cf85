"""A class's results: handing them in, and gathering them. Only `results` and `plot` are heavy imports."""
