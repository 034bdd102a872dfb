"""The bundled variants."""
