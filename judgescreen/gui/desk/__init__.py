"""What every feature works with: the `Desk`, `Panel`, `Command`, the prompt box and the procedure form."""
