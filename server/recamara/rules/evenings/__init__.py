"""What happens between one evening of play and the next."""
