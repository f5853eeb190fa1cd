"""Reading and writing campaign files, with backups and recovery copies."""
