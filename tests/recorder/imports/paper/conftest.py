from tests.exports.conftest import demos

__all__ = ["demos"]
