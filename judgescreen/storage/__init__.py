"""Campaign files: TinyDB, atomic writes, locks, backups and migrations."""
