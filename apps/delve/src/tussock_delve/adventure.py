"""The run that is being played, and its one save."""

import logging

from tussock.game import SaveError, SaveFile, Saves, SaveTooNewError

from .rules import Run, new_run

_log = logging.getLogger(__name__)


class Adventure:
    """The system that holds the current run. `notice` is a key of `strings.NOTICES`, or empty."""

    run: Run
    _file: SaveFile[Run]

    def __init__(self) -> None:
        self.notice = ""
        self._file_has_this_run = False
        """Whether the file holds this run. Any other save is never deleted."""

    def load(self, saves: Saves) -> bool:
        """Loads the saved run, and returns whether there is one to go on with."""
        self._file = saves.slot("run", Run)
        self._file_has_this_run = False
        unsaved, self.notice = self.notice == "unsaved" and not self.run.fate, ""
        if unsaved:
            self.notice = "unsaved"
            return True
        try:
            run = self._file.read(None)
        except SaveError as error:
            _log.info("%s", error)
            self.notice = "too_new" if isinstance(error, SaveTooNewError) else "damaged"
            return False
        if run is None or run.fate:
            return False
        self.run, self._file_has_this_run = run, True
        self.notice = "recovered" if self._file.recovery else ""
        return True

    def begin(self, seed: int) -> None:
        self.run = new_run(seed)
        self.store()

    def store(self) -> None:
        """Saves the run, or deletes its save if it has ended. The game goes on if this fails."""
        try:
            if not self.run.fate:
                self._file.write(self.run)
                self._file_has_this_run = True
            elif self._file_has_this_run:
                self._file.delete()
            self.notice = ""
        except SaveError as error:
            _log.info("The game was not saved. %s", error)
            self.notice = "unsaved"
