"""The two scenarios of chapter 16. They use only hooks and public names."""
