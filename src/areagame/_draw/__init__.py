"""A position as SVG, and reports as pages. Scenarios say what to show, as data; the colours and the art are here."""
