"""A position as SVG. Scenarios say what to show, as data; the colours and the art are here."""
