"""What the commands share: their options, the terminal, and what one start remembers for the next."""
