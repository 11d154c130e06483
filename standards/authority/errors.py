"""The one error that the engine raises."""


class RequestError(ValueError):
    """Malformed input. `field` is the path to the fault, such as `claim.answerDate`."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field = field
        self.message = message

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"
