"""`python -m areagame`."""

from areagame._cli import main

if __name__ == "__main__":
    main()
