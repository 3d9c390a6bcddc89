"""What reads or writes other people's text: case files, actors, characters' files and spreadsheets. It is pure."""
