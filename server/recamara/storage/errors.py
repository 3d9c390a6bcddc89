"""What can be wrong with the data, in terms that a person can act on."""


class StorageError(Exception):
    """`subject` is the file, folder, table or link at fault."""

    def __init__(self, subject: object) -> None:
        super().__init__(subject)
        self.subject = str(subject)


class AlreadyServing(StorageError):
    """Another server holds this data folder."""


class Damaged(StorageError):
    """The file is not a sound Recámara database."""


class TableDamaged(StorageError):
    """Part of a table in the database cannot be read, so no copy of it could be restored."""


class BackupOfDamage(StorageError):
    """The file is whole, but a table in it was damaged when it was made."""


class BeyondRepair(StorageError):
    """The damage is in a table's state or in the database's pages, of which nothing can be set aside."""


class NewerFormat(StorageError):
    """A later version of Recámara wrote the file."""


class NotAnExport(StorageError):
    """The file is not a whole exported table."""


class NoSuchTable(StorageError):
    pass


class TableExists(StorageError):
    pass


class BadName(StorageError):
    """The name is blank or too long."""
