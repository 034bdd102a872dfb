"""The `.m44` files of the Memoir '44 scenario editor."""
