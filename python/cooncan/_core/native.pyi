__pyx_capi__: dict[str, object]

ADDRESSES: dict[str, int]
