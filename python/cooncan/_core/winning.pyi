from typing import Self, final

__pyx_capi__: dict[str, object]

@final
class WinningSets:
    def __new__(cls, hand_size: int) -> Self: ...
