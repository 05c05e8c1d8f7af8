"""How deadly a fight is: thousands of them, played by the real rules with nobody at the table."""
