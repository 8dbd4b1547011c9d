"""NumPy's and pandas's values in whole. Neither is imported here: only a program that uses them can return one."""
import sys

TABLE_LIMITS = ["display.max_rows", "display.max_columns", "display.max_colwidth", "display.max_seq_items"]


def literal(value, inner):
    """None for any other value. `inner` writes what it holds. compare/values/arrays.ts reads the result."""
    numpy, pandas = loaded("numpy", "ndarray"), loaded("pandas", "DataFrame")
    if not numpy:
        return None
    kind = type(value)
    if pandas and issubclass(kind, pandas.DataFrame):
        columns = ("%s: %s" % (inner(name), cells(column, inner)) for name, column in value.items())
        return "pd.DataFrame({%s}%s)" % (", ".join(columns), index_of(value, inner))
    if pandas and issubclass(kind, pandas.Series):
        return "pd.Series(%s%s)" % (cells(value, inner), index_of(value, inner))
    if pandas and issubclass(kind, (pandas.Index, pandas.api.extensions.ExtensionArray)):
        return "array(%s)" % inner(list(value))
    # Their own texts differ where they are equal: by a frequency, or by the type of an end.
    if pandas and issubclass(kind, pandas.Timestamp):
        return "Timestamp(%s)" % inner(str(value))
    if pandas and issubclass(kind, pandas.Interval):
        ends = [end if issubclass(type(end), (pandas.Timestamp, pandas.Timedelta)) else float(end) for end in (value.left, value.right)]
        return "Interval(%s, %s, closed=%s)" % tuple(map(inner, [*ends, value.closed]))
    sparse = loaded("scipy.sparse", "issparse")
    if sparse and sparse.issparse(value):
        return inner(value.toarray())
    if not issubclass(kind, (numpy.ndarray, numpy.generic)):
        return None
    if is_single(value):
        # By way of text, each keeps only the digits that it has.
        text = inner(value.astype(str).astype(float).tolist())
        return ("array(%s, dtype=float32)" if value.shape else "np.float32(%s)") % text
    if value.dtype.kind in "mM":
        value = value.astype(str)
    text = inner((value.astype(float) if value.dtype.kind == "f" else value.astype(complex) if value.dtype.kind == "c" else value).tolist())
    if not value.shape:
        return text
    if not value.size and value.ndim > 1:
        return "np.empty(%s)" % inner(value.shape)
    return "array(%s%s)" % (text, ", dtype=object" * (value.dtype.kind == "O"))


def loaded(name, member):
    """A student may have a file of that name."""
    module = sys.modules.get(name)
    return module if hasattr(module, member) else None


def is_single(value):
    return str(value.dtype) in ("float16", "float32")


def cells(series, inner):
    if is_single(series):
        return inner(series.to_numpy())
    # pandas has several ways to say that a cell is missing, and takes them for one.
    return inner([float("nan") if is_missing else cell for cell, is_missing in zip(series.tolist(), series.isna())])


def index_of(table, inner):
    labels = inner(table.index.tolist())
    return "" if table.size and labels == str(list(range(len(table)))) else ", index=" + labels


def show_whole_arrays(numpy):
    if hasattr(numpy, "ndarray"):
        numpy.set_printoptions(threshold=sys.maxsize)


def show_whole_tables(pandas):
    for name in TABLE_LIMITS if hasattr(pandas, "DataFrame") else []:
        pandas.set_option(name, None)


class Whole:
    """While it lasts, an object that shows an array or a table within its own text shows all of it."""

    def __enter__(self):
        self.numpy, self.pandas = loaded("numpy", "ndarray"), loaded("pandas", "DataFrame")
        self.threshold = self.numpy and self.numpy.get_printoptions()["threshold"]
        self.limits = {name: self.pandas.get_option(name) for name in TABLE_LIMITS if self.pandas}
        show_whole_arrays(self.numpy)
        show_whole_tables(self.pandas)

    def __exit__(self, *_):
        if self.numpy:
            self.numpy.set_printoptions(threshold=self.threshold)
        for name, limit in self.limits.items():
            self.pandas.set_option(name, limit)
