"""What each command does, once its inputs are loaded."""
