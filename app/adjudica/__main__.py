"""`python -m adjudica` is the `adjudica` command."""

from adjudica.cli.main import main

if __name__ == "__main__":
    main()
