from hypothesis import strategies as st

_atoms = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text(max_size=5)
    | st.binary(max_size=3)
)
_keys = _atoms | st.tuples(_atoms, _atoms) | st.frozensets(_atoms, max_size=2)

plain_values = st.recursive(
    _atoms,
    lambda inner: (
        st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(_keys, inner) | st.sets(_keys)
    ),
    max_leaves=15,
)
