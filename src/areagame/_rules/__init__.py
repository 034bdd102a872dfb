"""What rules are written with: dice, tables, doctrines, phases, procedures and the context."""
