"""Result tables as text: for a terminal, a page, a comment or a paper."""
