"""The one exception."""


class KosoadoError(ValueError):
    """A refused input. Whatever refused it is unchanged and can be used again.

    Attributes:
        code: A stable name for the kind of failure, such as `invalid_scene` or `limit_exceeded`.
        message: The cause, with the field, line or file at fault.
    """

    __module__ = "kosoado"

    def __init__(self, code: str, message: str) -> None:
        # Pickle calls the class with these again.
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def wrong_type(name: str, expected: str, value: object, code: str = "invalid_argument") -> KosoadoError:
    return KosoadoError(code, f"{name}: expected {expected}, not {type(value).__name__}")
