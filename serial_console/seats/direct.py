"""A conversation held by another computer, which does its own echo and editing, and works the carriage itself."""

from serial_console.seats.conversation import SeatConversation


class DirectConversation(SeatConversation):
    @property
    def codes_waiting(self) -> int:
        return self._terminal.codes_waiting

    def relay(self, text: str) -> None:
        self._terminal.relay(text)
        self._sender.send()

    def withdraw(self, text: str) -> None:
        self._terminal.withdraw(text)

    def take_key(self) -> str:
        """The first of the keys that are waiting, or nothing."""
        return self._terminal.take_key() if self._terminal.keys_waiting else ""

    async def change(self) -> None:
        """Wait for a key, for the printer to stop, or for the line to come or go."""
        await self._sender.change()
