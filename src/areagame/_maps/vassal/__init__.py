"""Reading VASSAL modules. Their format has no specification but the program's source, whose classes are named here."""
